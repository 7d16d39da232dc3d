// Your own id lists, from `--data DIR`: a key for each file, an offset for each number in it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Duel } from "../../duel.js";

export default async function (bench) {
  const folder = bench.options.data;
  if (!folder) return console.error("  Skipped: name a folder of id lists with --data DIR");
  const keys = readdirSync(folder).filter((name) => /\.(txt|csv)$/i.test(name));
  assert(keys.length >= 2, `${folder} needs at least two .txt or .csv files`);
  const writes = keys.flatMap((key) => {
    const ids = readFileSync(join(folder, key), "utf8").match(/\b\d+\b/g) ?? [];
    return ids.map((id) => ["SETBIT", key, Number(id), 1]);
  });
  const duel = await Duel.start(bench);
  const row = (work) => ({ group: `${keys.length} id lists: counts, searches and BITOPs`, work, target: 2 });

  const load = { work: `${keys.length} id lists: SETBIT of every id`, uncounted: ["DEL"] };
  await duel.race(load, [["DEL", ...keys], ...writes]);
  await duel.race(row("BITCOUNT of each"), keys.map((key) => ["BITCOUNT", key]));
  await duel.race(row("BITPOS of each"), keys.map((key) => ["BITPOS", key, 1]));
  const pairs = keys.slice(1).flatMap((key, index) => [
    ["BITOP", "AND", "result", keys[index], key],
    ["BITCOUNT", "result"],
  ]);
  await duel.race(row("AND of each with the next, and count"), pairs);
  await duel.raceBitop(row("OR of all, and count"), "OR", keys);
}
