// Seeded episodes that forge and damage HyperLogLog strings, and then use them.

import { Random } from "./random.js";

const REGISTERS = 16_384;

/** The sparse form's runs, covering about this many registers. */
function runs(r, registers) {
  const [bytes, longest] = [[], r.pick(8, 64, 500, REGISTERS)];
  for (let left = registers; left > 0; ) {
    const isZeros = r.chance(0.5);
    const length = r.int(1, Math.min(left, isZeros ? longest : 4));
    if (!isZeros) bytes.push(0x80 | (r.sized(5) << 2) | (length - 1));
    else if (length <= 64 && r.chance(0.9)) bytes.push(length - 1);
    else bytes.push(0x40 | ((length - 1) >> 8), (length - 1) & 0xff);
    left -= length;
  }
  return bytes;
}

/** A string that is a counter, or misses being one in its header, its length or its runs. */
function forged(r) {
  const isDense = r.chance(0.3);
  const miss = () => (r.chance(0.7) ? 0 : r.pick(-1, 1, () => r.int(-300, 300)));
  const body = isDense ? r.bytes((REGISTERS * 6) / 8 + miss()) : runs(r, REGISTERS + miss());
  const cache = [...r.bytes(7), r.pick(0x80, 0x80, 0xff, 0, 0x7f)];
  const bytes = Uint8Array.from([...Buffer.from("HYLL"), isDense ? 0 : 1, ...r.bytes(3), ...cache, ...body]);
  return r.chance(0.1) ? bytes.subarray(0, r.pick(r.int(0, 18), bytes.length - 1)) : bytes;
}

export function damagedCounterEpisode(seed) {
  const r = new Random(seed);
  const key = () => r.pick("a", "b", "c");
  const damage = () =>
    r.pick(
      () => ["SET", key(), forged(r)],
      () => ["SET", key(), forged(r)],
      () => ["SETRANGE", key(), r.pick(r.sized(5), r.sized(14)), r.bytes(r.int(1, 3))],
      () => ["SETBIT", key(), r.sized(12), r.int(0, 1)],
      () => ["APPEND", key(), r.bytes(r.int(1, 2))],
      () => ["DEL", key()],
    );
  const use = () =>
    r.pick(
      () => ["PFADD", key(), ...r.some(0, r.pick(1, 3, 100), () => r.sized(24))],
      () => ["PFCOUNT", ...r.some(1, r.pick(1, 3), key)],
      () => ["PFMERGE", ...r.some(1, 3, key)],
    );
  return r.some(40, 40, () => {
    const command = use();
    return [damage(), command, ["GET", command[1]], ["PFCOUNT", command[1]]];
  });
}
