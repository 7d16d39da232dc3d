// Counting 100 million random bits right after a write.

import { HUNDRED_MILLION_BITS } from "../../data.js";
import { Duel } from "../../duel.js";

export default async function (bench) {
  const duel = await Duel.start(bench);
  for (const percent of [0.1, 1, 50]) {
    await duel.generate("users", { length: HUNDRED_MILLION_BITS, density: percent / 100 });
    for (const [part, range] of [["whole", []], ["a long range", [1001, 12_400_003]]]) {
      const group = "BITCOUNT of 100M bits after a write";
      const row = { group, work: `${part}, ${percent}% set`, target: 20 };
      await duel.raceAfterWrite(row, ["BITCOUNT", "users", ...range], 50_000_017);
    }
  }
}
