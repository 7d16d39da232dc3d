// Scanning commands over awkward data of one length.

import { MIB, PATCHY } from "./data.js";
import { Duel } from "./duel.js";

const SEARCH = "BITCOUNT and BITPOS of an unaligned range";
const BITOP = "BITOP and count";

export async function raceShapes(bench, { mebibytes, target }) {
  const length = mebibytes * MIB;
  const last = length * 8 - 1;
  const duel = await Duel.start(bench);
  const recipes = {
    dense: { length, density: 0.5 },
    sparse: { length, density: 0.002 },
    short: { length: Math.floor(length / 3), density: 0.25 },
    patchy: { length, density: PATCHY },
    ones: { length, density: 1 },
    zeros: { length, density: 0 },
  };
  for (const [seed, [key, recipe]] of Object.entries(recipes).entries()) {
    await duel.generate(key, { ...recipe, seed });
  }
  await duel.run([["SETBIT", "zeros", last, 1], ["SETBIT", "ones", last, 0]]);
  const row = (group, work) => ({ group: `${mebibytes} MiB: ${group}`, work, target });

  for (const key of ["dense", "patchy", "ones"]) {
    const count = ["BITCOUNT", key, 12_345, last - 54_321, "BIT"];
    await duel.raceAfterWrite(row(SEARCH, `BITCOUNT, ${key}`), count, 99_999);
  }
  for (const [work, key, bit] of [["1 after zeros", "zeros", 1], ["0 after ones", "ones", 0]]) {
    const find = ["BITPOS", key, bit, 13, -1, "BIT"];
    await duel.raceAfterWrite(row(SEARCH, `BITPOS of ${work}`), find, 3);
  }
  for (const [shape, sources] of [
    ["dense with sparse", ["dense", "sparse"]],
    ["unequal lengths", ["short", "dense"]],
    ["all ones with dense", ["ones", "dense"]],
    ["three keys of mixed density", ["patchy", "sparse", "short"]],
  ]) {
    for (const operator of ["AND", "OR", "XOR"]) {
      await duel.raceBitop(row(BITOP, `${operator}, ${shape}`), operator, sources);
    }
  }
  for (const key of ["dense", "sparse", "patchy"]) {
    await duel.raceBitop(row(BITOP, `NOT, ${key}`), "NOT", [key]);
  }
}
