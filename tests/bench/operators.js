// Every BITOP operator over keys of 100 million random bits, at each density.

import { HUNDRED_MILLION_BITS, times } from "./data.js";
import { Duel } from "./duel.js";

const OPERATORS = ["AND", "OR", "XOR", "DIFF", "DIFF1", "ANDOR", "ONE"];
const PERCENTS = [0.1, 0.3, 1, 10, 50];

export async function raceOperators(bench, { sources, target, withNot = false }) {
  const duel = await Duel.start(bench);
  const keys = times(sources, (index) => `day:${index}`);
  for (const percent of PERCENTS) {
    for (const [seed, key] of keys.entries()) {
      await duel.generate(key, { length: HUNDRED_MILLION_BITS, density: percent / 100, seed });
    }
    const group = `BITOP of ${sources} keys of 100M bits and count, ${percent < 1 ? "under 1%" : "1% to 50%"} set`;
    for (const operator of withNot ? [...OPERATORS, "NOT"] : OPERATORS) {
      const row = { group, work: `${operator}, ${percent}%`, target };
      await duel.raceBitop(row, operator, operator === "NOT" ? keys.slice(0, 1) : keys);
    }
  }
}
