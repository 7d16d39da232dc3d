// Single-item commands among a million keys, members or places, against a thousand. A logarithm
// doubles between the two. Both sizes touch a thousand items, spread evenly over all there are.

import { random, times } from "../../data.js";
import { Duel } from "../../duel.js";

const ITEMS = 1000;

/** Loads `size` of everything, and returns the median time of each command by group. */
async function measure(duel, size) {
  const next = random(1);
  // The map grows with the places, so that a search finds about as many at both sizes.
  const side = Math.sqrt(size) / 100;
  const point = () => [10, 10].map((start) => (start + (next() / 2 ** 32) * side).toFixed(5));
  await duel.run([["FLUSHALL"]]);
  await duel.load(["MSET"], size, (id) => [`k${id}`, "v"]);
  await duel.load(["SADD", "set"], size, (id) => `m${id}`);
  await duel.load(["GEOADD", "places"], size, (id) => [...point(), `p${id}`]);

  const groups = {
    "A command on one key": {
      SETBIT: (id) => [["SETBIT", `k${id}`, 3, 1]],
      EXPIRE: (id) => [["EXPIRE", `k${id}`, 86_400]],
      "DEL and SET": (id) => [["DEL", `k${id}`], ["SET", `k${id}`, "v"]],
    },
    "A command on one Set member": {
      SISMEMBER: (id) => [["SISMEMBER", "set", `m${id}`]],
      "SREM and SADD": (id) => [["SREM", "set", `m${id}`], ["SADD", "set", `m${id}`]],
    },
    "A command on one place": {
      GEOPOS: (id) => [["GEOPOS", "places", `p${id}`]],
      "ZRANGE by rank": (id) => [["ZRANGE", "places", id, id]],
      "ZREM and GEOADD": (id) => [["ZREM", "places", `p${id}`], ["GEOADD", "places", ...point(), `p${id}`]],
    },
    GEOSEARCH: {
      radius: () => [["GEOSEARCH", "places", "FROMLONLAT", ...point(), "BYRADIUS", 1, "km", "ASC"]],
      box: () => [["GEOSEARCH", "places", "FROMLONLAT", ...point(), "BYBOX", 2, 2, "km", "ASC"]],
    },
  };
  const rows = [];
  for (const [group, commands] of Object.entries(groups)) {
    for (const [work, make] of Object.entries(commands)) {
      const round = times(ITEMS, (index) => make((index * size) / ITEMS)).flat();
      rows.push({ group, work, ...(await duel.time(round, { per: ITEMS })) });
    }
  }
  return rows;
}

export default async function (bench) {
  const duel = await Duel.start(bench);
  const few = await measure(duel, 1000);
  const many = await measure(duel, 1_000_000);
  for (const [index, { group, work, ours }] of many.entries()) {
    const peer = { theirs: few[index].ours, peer: "among 1,000", target: 0.5 };
    bench.report({ group: `${group} among a million`, work, ours, ...peer });
  }
}
