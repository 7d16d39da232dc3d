// Commands that go through a whole collection, or through all keys.

import { random } from "../../data.js";
import { Duel } from "../../duel.js";

const ROUNDS = {
  Sets: [
    ["SINTERCARD", 2, "set:0", "set:1"],
    ["SINTERSTORE", "result", "set:0", "set:1"],
    ["SUNIONSTORE", "result", "set:0", "set:1"],
    ["SDIFFSTORE", "result", "set:0", "set:1"],
    ["COPY", "set:0", "result", "REPLACE"],
  ],
  places: [
    ["ZRANGE", "places", 0, -1],
    ["GEOSEARCHSTORE", "result", "places", "FROMLONLAT", 15, 15, "BYRADIUS", 400, "km"],
  ],
  HyperLogLogs: [
    ["PFCOUNT", "hll:0", "hll:1"],
    ["PFMERGE", "hll:2", "hll:0", "hll:1"],
  ],
  keys: [["KEYS", "*:77"]],
};

export default async function (bench) {
  const duel = await Duel.start(bench);
  for (const size of [10_000, 100_000]) {
    const next = random(1);
    const degrees = () => (10 + (next() % 1e6) / 1e5).toFixed(5);
    await duel.run([["FLUSHALL"]]);
    for (const index of [0, 1]) {
      await duel.load(["SADD", `set:${index}`], size, () => `user:${next() % (size * 4)}`);
      await duel.load(["PFADD", `hll:${index}`], size, next);
    }
    await duel.load(["GEOADD", "places"], size, (id) => [degrees(), degrees(), `shop:${id}`]);
    await duel.load(["MSET"], size, (id) => [`key:${id}`, "v"]);
    for (const [kind, rounds] of Object.entries(ROUNDS)) {
      for (const command of rounds) {
        const work = `${command[0]}, ${size.toLocaleString("en")} items`;
        await duel.race({ group: `A command over whole ${kind}`, work }, [command]);
      }
    }
  }
}
