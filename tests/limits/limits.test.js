// Each limit, just below it and past it: the work is done, or refused with nothing changed.
// wasm32 caps the memory, and each test has a time limit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { loadEngine } from "../support/engine.js";

const { Engine, memory } = await loadEngine();
const MiB = 2 ** 20;
const LAST_BIT = 2 ** 32 - 1;

/**
 * All engines share the memory limit, so each is freed. The runner's own time limit cannot stop
 * code that never yields, and a script's can.
 */
function withEngine(name, use) {
  test(name, () => {
    const db = new Engine();
    try {
      runInNewContext("use(db)", { use, db }, { timeout: 60_000 });
    } finally {
      db.free();
    }
    assert.ok(memory.buffer.byteLength < 2048 * MiB, `the module has ${memory.buffer.byteLength} bytes`);
  });
}

withEngine("a string ends at 512 MiB", (db) => {
  assert.equal(db.call("SETRANGE", "k", 512 * MiB - 1, "x"), 512 * MiB);
  assert.throws(() => db.call("APPEND", "k", "y"), /exceeds maximum allowed size/);
  assert.throws(() => db.call("SETBIT", "k", LAST_BIT + 1, 1), /out of range/);
  assert.equal(db.call("STRLEN", "k"), 512 * MiB);
  assert.deepEqual(db.call("BITFIELD", "k", "SET", "i64", LAST_BIT, -1), [0]);
  assert.equal(db.call("STRLEN", "k"), 512 * MiB + 8);
});

withEngine("BITOP NOT of a far key, and many copies of it, cost almost nothing", (db) => {
  db.call("SETBIT", "far", LAST_BIT, 1);
  for (let copy = 0; copy < 50; copy++) assert.equal(db.call("BITOP", "NOT", `not:${copy}`, "far"), 512 * MiB);
  assert.equal(db.call("BITCOUNT", "not:49"), LAST_BIT);
  assert.ok(db.heldBytes < 128 * MiB);
});

withEngine("dense 512 MiB keys are refused at 1 GiB, and fit again after a DEL", (db) => {
  db.call(":fill", "a", LAST_BIT + 1, "50%");
  const held = db.heldBytes;
  assert.throws(() => db.call(":fill", "b", LAST_BIT + 1, "50%"), /1 GiB/);
  assert.throws(() => db.call("BITOP", "NOT", "b", "a"), /1 GiB/);
  assert.equal(db.call("EXISTS", "b"), 0);
  assert.ok(db.heldBytes - held < MiB);
  // A copy shares its pages.
  for (let copy = 0; copy < 20; copy++) assert.equal(db.call("COPY", "a", `copy:${copy}`), 1);
  db.call("FLUSHALL");
  assert.equal(db.call(":fill", "b", "1000m", "50%"), "OK");
});

withEngine("memory can be filled to within a page of 1 GiB, and no further", (db) => {
  const piece = Buffer.alloc(4 * MiB, 0x5a);
  let keys = 0;
  for (const size of [4 * MiB, 64 * 1024, 8 * 1024]) {
    const fill = () => {
      for (;;) {
        db.call("SET", keys, piece.subarray(0, size));
        keys++;
      }
    };
    assert.throws(fill, /1 GiB/);
  }
  assert.ok(db.heldBytes <= 1024 * MiB && db.heldBytes > 1024 * MiB - 10 * 1024, `${db.heldBytes}`);
  assert.throws(() => db.call("BITOP", "XOR", "0", "1", "2", "3"), /1 GiB/);
  assert.equal(db.call("DBSIZE"), keys);
  assert.equal(db.call("BITCOUNT", "0"), 16 * MiB);
  assert.equal(db.call("DEL", "0", "1"), 2);
  assert.equal(db.call("BITOP", "XOR", "0", "2", "3", "4"), 4 * MiB);
});

withEngine("a transaction whose replies would pass 1 GiB is refused", (db) => {
  db.call("SET", "k", Buffer.alloc(64 * MiB, 0x5a));
  db.call("MULTI");
  db.call("SET", "other", 1);
  for (let read = 0; read < 100; read++) db.call("GETRANGE", "k", 1, -1);
  assert.throws(() => db.call("EXEC"), /1 GiB/);
  assert.equal(db.call("DISCARD"), "OK");
  assert.equal(db.call("EXISTS", "other"), 0);
});

withEngine("BITOP takes a dense key named thousands of times", (db) => {
  db.call(":fill", "k", "1000m", "50%");
  db.call("BITOP", "XOR", "odd", ...Array(20_001).fill("k"));
  assert.equal(db.call("BITCOUNT", "odd"), 500_000_000);
});

withEngine("BITOP takes thousands of sources", (db) => {
  const sources = Array.from({ length: 5_000 }, (_, index) => `k:${index}`);
  sources.forEach((key, index) => db.call("SETBIT", key, index * 800_000, 1));
  db.call("BITOP", "ONE", "all", ...sources);
  assert.equal(db.call("BITCOUNT", "all"), 5_000);
});

withEngine("a glob that would backtrack is answered", (db) => {
  db.call("SET", "a".repeat(2_000), 1);
  assert.deepEqual(db.call("KEYS", `${"a*".repeat(200)}b`), []);
});

withEngine("a glob that would take minutes is refused", (db) => {
  const name = "a".repeat(MiB);
  db.call("ZADD", name, 1, name);
  const pattern = (length) => `*${"a".repeat(length)}b`;
  assert.deepEqual(db.call("KEYS", pattern(50)), []);
  for (const command of [["KEYS"], ["SCAN", 0, "MATCH"], ["ZSCAN", name, 0, "MATCH"]]) {
    assert.throws(() => db.call(...command, pattern(MiB / 2)), /too long to match/);
  }
});

/** 2^18 names to which MurmurHash64A gives one hash, whatever its seed. */
function collidingNames() {
  // This word mixes to the top bit alone, which passes through a multiplication. Two of them cancel.
  const flip = 0x5f7a0ea7e59b19bdn * (2n ** 63n + 2n ** 16n);
  return Array.from({ length: 2 ** 18 }, (_, index) => {
    const evenOnes = index ^ (index << 1);
    const words = BigUint64Array.from({ length: 19 }, (_, at) => ((evenOnes >> at) & 1 ? flip : 0n));
    return new Uint8Array(words.buffer);
  });
}

withEngine("names that are built to collide do not take quadratic time", (db) => {
  const names = collidingNames();
  for (const name of names) db.call("PFADD", "counter", name);
  assert.equal(db.call("PFCOUNT", "counter"), 1);
  for (const name of names) db.call("SETBIT", name, 0, 1);
  for (const name of names) db.call("SADD", "set", name);
  assert.deepEqual([db.call("DBSIZE"), db.call("SCARD", "set")], [names.length + 2, names.length]);
});

withEngine("flushing one database does not visit the warned keys of another", (db) => {
  const keys = Array.from({ length: 150_000 }, (_, index) => `SETBIT k${index} 80000000 1\n`);
  const { steps } = db.run(`${keys.join("")}SELECT 1\n${"SETBIT x 800000 1\nFLUSHDB\n".repeat(150_000)}`);
  assert.equal(steps.length, 450_001);
  assert.match(steps[0].warnings[0].message, /150,000 times/);
});

withEngine("2 million keys fit, and one more is refused", (db) => {
  for (let key = 0; key < 2_000_000; key++) db.call("SETBIT", key, 0, 1);
  assert.throws(() => db.call("MSET", "0", "changed", "extra", 1), /2 million|2,000,000/);
  assert.equal(db.call("DBSIZE"), 2_000_000);
  assert.equal(db.call("STRLEN", "0"), 1);
});

withEngine("a script of 64 MiB runs, and a longer one is refused whole", (db) => {
  const script = (bytes) => `SETBIT k 7 1\n# ${"x".repeat(bytes - 15)}`;
  assert.throws(() => db.run(script(64 * MiB + 1)), /64 MiB/);
  assert.equal(db.call("EXISTS", "k"), 0);
  assert.equal(db.run(script(64 * MiB)).steps.length, 1);
});
