// The shipped engine module in Chromium and a native Redis, given the same commands.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "../support/resp.js";
import { times, withBitmaps } from "./data.js";
import { comparable } from "./side.js";
import { medians } from "./timing.js";

/** A fresh engine in a page of its own. The result calls the methods of side.js by name. */
export async function openEngine(bench) {
  const source = (name) => [name, readFileSync(new URL(name, import.meta.url))];
  const pages = Object.fromEntries([["blank.html", ""], source("data.js"), source("side.js")]);
  const page = await bench.page(`${(await bench.site({ pages })).url}blank.html`);
  const side = await page.evaluateHandle(async () => (await import("./side.js")).open());
  return (...call) => side.evaluate((side, [method, ...args]) => side[method](...args), call);
}

export class Duel {
  #bench;
  #engine;
  #server;

  static async start(bench) {
    return new Duel(bench, await openEngine(bench), await bench.redis());
  }

  constructor(bench, engine, server) {
    this.#bench = bench;
    this.#engine = engine;
    this.#server = server;
  }

  /** Sets a key on both sides, from a recipe of `bitmap`. */
  generate(key, recipe) {
    return this.run([["SET", key, recipe]]);
  }

  /** Adds `count` items on both sides, a thousand at a time after the arguments in `head`. */
  load(head, count, item) {
    return this.run(times(count / 1000, (batch) => [...head, ...times(1000, (at) => item(batch * 1000 + at)).flat()]));
  }

  /**
   * Runs commands on both sides, and fails unless the replies are the same. An argument may be a
   * recipe of `bitmap`. Resolves to the commands as Redis got them.
   */
  async run(commands) {
    const running = this.#engine("run", JSON.stringify(commands));
    // Lets the message leave, so that the page works while Node does.
    await sleep(2);
    const sent = commands.map(withBitmaps);
    const [ours, theirs] = await Promise.all([running, this.#server.client.pipeline(sent).then(comparable)]);
    JSON.parse(ours).forEach((reply, index) => {
      const command = commands[index].slice(0, 8).join(" ");
      assert.deepEqual(reply, theirs[index], `Bitlens and Redis differ on: ${command}`);
    });
    return sent;
  }

  /**
   * The median milliseconds of a round of commands, as `{ ours, theirs }`. The sides run different
   * numbers of rounds, so a round must leave the same data however often it runs.
   *
   * - `per`: how many pieces of work a round holds. The times are for one.
   * - `uncounted`: commands that Bitlens pays for and Redis does not, such as those that restore the data.
   * - `withIo`: for large values, which Redis copies outside the command. It pays for all its work.
   * - `result`: a key whose bytes are compared afterwards.
   */
  async time(round, { per = 1, uncounted, withIo, result } = {}) {
    const bytes = encode(await this.run(round));
    const timeRedis = withIo ? timeWithIo : timeInRedis;
    const [ours, theirs] = await medians(
      (rounds) => this.#engine("repeat", rounds),
      (rounds) => timeRedis(this.#server, Buffer.alloc(bytes.length * rounds, bytes), uncounted),
    );
    if (result) await this.run([["GET", result]]);
    return { ours: ours / per, theirs: theirs / per };
  }

  /** Times a round and reports it. `row` has the options of `time` and the fields of a row. */
  async race(row, round) {
    this.#bench.report({ ...row, ...(await this.time(round, row)) });
  }

  /** Races a BITOP together with the count of its result. */
  raceBitop(row, operator, sources) {
    const round = [["BITOP", operator, "result", ...sources], ["BITCOUNT", "result"]];
    return this.race({ ...row, result: "result" }, round);
  }

  /** Races a command that always follows a write to its key, so that no answer can be reused. */
  raceAfterWrite(row, command, offset) {
    const round = [0, 1].flatMap((bit) => [["SETBIT", command[1], offset, bit], command]);
    return this.race({ ...row, per: 2, uncounted: ["SETBIT"] }, round);
  }
}

/** The milliseconds that Redis counts inside the commands in `bytes`: no network, parsing or replying. */
export async function timeInRedis(server, bytes, uncounted = []) {
  await server.client.call("CONFIG", "RESETSTAT");
  await pipe(server, bytes);
  const stats = await server.client.info("INFO", "commandstats");
  // redis-cli ends its stream with an ECHO.
  const ignored = ["CONFIG|RESETSTAT", "ECHO", ...uncounted].map((name) => `cmdstat_${name.toLowerCase()}`);
  const counted = Object.entries(stats).filter(([name]) => !ignored.includes(name));
  return counted.reduce((sum, [, text]) => sum + Number(/usec=(\d+)/.exec(text)[1]), 0) / 1000;
}

/** The server's processor time for them, with its reading and writing of the socket. */
async function timeWithIo(server, bytes) {
  const used = async () => {
    const cpu = await server.client.info("INFO", "cpu");
    return 1000 * (Number(cpu.used_cpu_sys) + Number(cpu.used_cpu_user));
  };
  const before = await used();
  await pipe(server, bytes);
  return (await used()) - before;
}

async function pipe({ cli }, bytes) {
  const { code, stdout } = await cli(["--pipe"], bytes);
  assert.equal(code, 0, stdout.toString());
}
