// Medians of batches, with the contenders taking turns so that noise falls on all alike.

/** Long enough for a browser's timer, which ticks at 0.1 ms. */
const BATCH_MS = 10;
/** Long enough for V8 to optimise what runs, and for both sides to have touched their memory. */
const WARM_UP_MS = 50;
/** A round this long evens out noise by itself, so fewer samples will do. */
const LONG_MS = 100;

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/**
 * The median milliseconds for one round of each contender. A contender is a function that runs a
 * given number of rounds and resolves to the milliseconds that they took.
 */
export async function medians(...contenders) {
  const entries = [];
  for (const run of contenders) entries.push({ run, rounds: await batchSize(run), times: [] });
  const isLong = () => entries.some(({ times }) => times[0] > LONG_MS);
  for (let sample = 0; sample < (isLong() ? 3 : 5); sample++) {
    for (const { run, rounds, times } of entries) times.push((await run(rounds)) / rounds);
  }
  return entries.map(({ times }) => percentile(times, 0.5));
}

/** Finding it also warms the contender up. */
async function batchSize(run) {
  let rounds = 1;
  for (let spent = 0; spent < WARM_UP_MS; ) {
    const took = await run(rounds);
    spent += took;
    rounds = Math.ceil(rounds * Math.min(10, BATCH_MS / took));
  }
  return rounds;
}

/** A contender that is timed by this process's clock. */
export function byWallClock(round) {
  return async (rounds) => {
    const start = performance.now();
    for (let done = 0; done < rounds; done++) await round();
    return performance.now() - start;
  };
}
