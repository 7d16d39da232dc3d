// Small commands of each family. Bitlens's time includes the call from JavaScript, and Redis's
// leaves out reading the command, so these rows have no target.

import { random, times } from "../../data.js";
import { Duel } from "../../duel.js";
import { FAMILIES, commands } from "../../scripts.js";

export default async function (bench) {
  const duel = await Duel.start(bench);
  for (const [name, family] of Object.entries(FAMILIES)) {
    const round = commands([family], 5000);
    // Redis counts a transaction's commands twice: once themselves, and once in EXEC.
    await duel.race({ work: `A small ${name} command`, per: round.length, uncounted: ["EXEC"] }, round);
  }

  const next = random(1);
  const users = times(1000, (index) => `signin:${index}`);
  await duel.run(users.flatMap((key) => times(60, () => ["SETBIT", key, next() % 365, 1])));
  await duel.raceBitop({ work: "BITOP OR of 1,000 keys of 46 bytes, and count" }, "OR", users);
}
