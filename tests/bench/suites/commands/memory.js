// Memory really held by sparse keys: the growth of a fresh module's WebAssembly memory.

import { MIB, random, times } from "../../data.js";
import { openEngine } from "../../duel.js";

async function growth(bench, commands) {
  const engine = await openEngine(bench);
  const before = await engine("memory");
  await engine("run", JSON.stringify(commands));
  return (await engine("memory")) - before;
}

export default async function (bench) {
  const report = (work, ours, limit) => bench.report({ work, ours, limit, unit: "bytes" });
  // The memory grows in steps of 64 KiB, so one key is measured as a share of many.
  const keys = times(10_000, (index) => ["SETBIT", `far:${index}`, 2 ** 32 - 1, 1]);
  report("Real memory of a key with only the last bit set", (await growth(bench, keys)) / keys.length, 64 * 1024);

  const next = random(1);
  const offsets = times(1_000_000, () => ["SETBIT", "ids", next(), 1]);
  report("Real memory of a million random offsets up to 2^32", await growth(bench, offsets), 16 * MIB);
}
