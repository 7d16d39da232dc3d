// Bitlens's side of a duel. This runs in the page; Node uses `comparable` too.

/** A reply in a form that survives the trip from the page. */
export async function comparable(reply) {
  if (Array.isArray(reply)) return Promise.all(reply.map(comparable));
  if (reply instanceof Error) throw reply;
  if (!(reply instanceof Uint8Array)) return reply;
  const bytes = reply.length > 64 ? await crypto.subtle.digest("SHA-256", reply) : reply;
  return String.fromCharCode(...new Uint8Array(bytes));
}

export async function open() {
  const { withBitmaps } = await import("./data.js");
  const { default: init, Engine } = await import("./engine/bitlens.js");
  const { memory } = await init();
  const db = new Engine();
  let round = [];
  return {
    memory: () => memory.buffer.byteLength,
    async run(json) {
      round = JSON.parse(json).map(withBitmaps);
      return JSON.stringify(await comparable(round.map((args) => db.call(...args))));
    },
    /** Times the commands of the last `run` again. */
    repeat(rounds) {
      const start = performance.now();
      for (let done = 0; done < rounds; done++) for (const args of round) db.call(...args);
      return performance.now() - start;
    },
  };
}
