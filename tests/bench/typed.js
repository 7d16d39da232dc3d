// What is typed into the page and the embed, and the data that it meets.

import { SCRIPTS } from "./scripts.js";
import { LAST_COMMAND, LAST_REPLY, reportAllTyping, reportTyping, timePress } from "./stopwatch.js";

/** Each family's lines. They use the keys of the mixed script, and `a` and `b`. */
export const TYPED = {
  bitmap: ["SETBIT a 4242424 1", "BITCOUNT a 5 99000000 BIT", "BITOP AND c a b", "BITFIELD b INCRBY u8 #77 1", "BITPOS c 1"],
  string: ["APPEND a xy", "GET b", "SET s 1"],
  "keyspace and expiry": ["EXPIRE a 9000", "COPY b d REPLACE", "KEYS a*"],
  transaction: ["MULTI", "SETBIT a 9 1", "EXEC"],
  Set: ["SADD members x", "SMEMBERS members"],
  "sorted set": ["ZADD scores 5 x", "ZRANGE scores 0 -1"],
  geo: ["GEOADD places 9 9 x", "GEORADIUS places 9 9 900 km"],
  HyperLogLog: ["PFADD visitors x", "PFCOUNT visitors"],
};

/** Pastes a script and times its run, as `timePress` does. */
export async function timePaste(app, script) {
  await app.pasteText(script + LAST_COMMAND);
  return timePress(app.input, LAST_REPLY);
}

/** Makes `a` and `b`, of that many bits. */
export const fillKeys = (app, bits) => app.run(`:fill a ${bits} 50%`, `:fill b ${bits} 18% --clustered`);

/** Types every family's lines over keys of 100 million bits and 100,000 steps of history. */
export async function typeFamilies(bench, app) {
  await timePaste(app, SCRIPTS.mixed(100_000));
  await fillKeys(app, "100m");
  const [among, results] = ["100M bits and 100,000 steps", []];
  for (const [work, lines] of Object.entries(TYPED)) {
    const rounds = Math.ceil(20 / lines.length);
    results.push(await reportTyping(bench, app, { among, work, lines, rounds }));
  }
  reportAllTyping(bench, among, results);
}
