// One bit at the last offset, which makes Redis allocate 512 MiB.

import { Duel } from "../../duel.js";

const LAST = 2 ** 32 - 1;

export default async function (bench) {
  const duel = await Duel.start(bench);
  const row = (work) => ({ work, target: 1000 });
  await duel.race({ ...row("SETBIT at 4,294,967,295 on a new key"), uncounted: ["DEL"] }, [
    ["DEL", "far"],
    ["SETBIT", "far", LAST, 1],
  ]);
  const group = "BITCOUNT, BITPOS and BITOP of that key";
  await duel.race({ ...row("BITCOUNT"), group }, [["BITCOUNT", "far"]]);
  await duel.race({ ...row("BITPOS"), group }, [["BITPOS", "far", 1]]);
  await duel.run([["SETBIT", "near", 7, 1]]);
  for (const [operator, ...sources] of [["AND", "far", "near"], ["OR", "far", "near"], ["NOT", "far"]]) {
    await duel.race({ ...row(operator), group }, [["BITOP", operator, "result", ...sources]]);
    await duel.run([["BITCOUNT", "result"], ["GETBIT", "result", LAST]]);
  }
}
