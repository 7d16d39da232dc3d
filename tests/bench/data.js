// Seeded test data. Node and the page both run this, and get the same bytes.

export const MIB = 2 ** 20;
/** The length of a key of 100 million bits. */
export const HUNDRED_MILLION_BITS = 12_500_000;
/** Densities for a `bitmap` with stretches of every kind. */
export const PATCHY = [0, 0.0005, 0.005, 0.03, 0.5, 1];

/** A source of random 32-bit integers: a Weyl sequence through an integer hash. */
export function random(seed) {
  const state = Int32Array.of(Math.imul(seed, 0x632be5ab));
  const step = Math.imul(seed + 1, 0x9e3779b9) | 1;
  return () => {
    let x = (state[0] += step) | 0;
    x = Math.imul(x ^ (x >>> 16), 0x21f0aaad);
    x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
    return (x ^ (x >>> 15)) >>> 0;
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * `length` bytes whose bits are set with the chance `density`. Given a list of densities, it takes
 * one at random for each stretch of 20,000 bytes, which lines up with no page size.
 */
export function bitmap({ length, density, seed = 1 }) {
  const words = new Uint32Array(Math.ceil(length / 4));
  const next = random(seed);
  const choices = [density].flat();
  for (let at = 0; at < words.length; at += 5000) {
    const chance = choices[next() % choices.length];
    const fill = chance < 0.05 ? fillSparse : fillDense;
    if (chance === 1) words.fill(~0, at, at + 5000);
    else if (chance > 0) fill(words.subarray(at, at + 5000), chance, next);
  }
  return new Uint8Array(words.buffer, 0, length);
}

/** A command with each recipe among its arguments turned into that `bitmap`. */
export const withBitmaps = (args) => args.map((arg) => (arg.density === undefined ? arg : bitmap(arg)));

/** Throws bits at random, enough more to make up for those that land twice. */
function fillSparse(words, chance, next) {
  const bits = words.length * 32;
  for (let left = Math.round(bits * (chance + chance ** 2 / 2)); left > 0; left--) {
    const offset = next() % bits;
    words[offset >>> 5] |= 1 << offset;
  }
}

/** Builds the chance from its binary digits, lowest first: OR for a one, AND for a zero. */
function fillDense(words, chance, next) {
  const digits = Math.round(chance * 256);
  for (let digit = digits & -digits; digit < 256; digit <<= 1) {
    if (digits & digit) for (let at = 0; at < words.length; at++) words[at] |= next();
    else for (let at = 0; at < words.length; at++) words[at] &= next();
  }
}
