// A 30-day retention table in the page, beside its 435 BITOPs and their BITCOUNTs on Redis.

import assert from "node:assert/strict";
import { encode } from "../../../support/resp.js";
import { bitmap, times } from "../../data.js";
import { timeInRedis } from "../../duel.js";
import { STALL_MS, timePress } from "../../stopwatch.js";
import { percentile } from "../../timing.js";

const DAYS = 30;
const PERCENT = 18;
const SIZES = [
  { users: 10_000_000, target: 2, samples: 5 },
  { users: 100_000_000, target: 5, samples: 1 },
];

const pair = (a, b) => [["BITOP", "AND", "both", `day:${a}`, `day:${b}`], ["BITCOUNT", "both"]];
const TABLE = encode(times(DAYS, (b) => [["BITCOUNT", `day:${b}`], ...times(b, (a) => pair(a, b)).flat()]).flat());

export default async function (bench) {
  const redis = await bench.redis();
  for (const { users, target, samples } of SIZES) {
    const app = await bench.playground();
    await app.run(times(DAYS, (day) => `:fill day:${day} ${users} ${PERCENT}%`).join("\n"));
    // Redis's time depends on the keys' length alone.
    const bytes = bitmap({ length: users / 8, density: PERCENT / 100 });
    for (let day = 0; day < DAYS; day++) await redis.client.call("SET", `day:${day}`, bytes);

    await timeTable(app);
    const taken = [];
    while (taken.length < samples) taken.push({ ...(await timeTable(app)), theirs: await timeInRedis(redis, TABLE) });
    const median = (name) => percentile(taken.map((sample) => sample[name]), 0.5);
    const work = `${users / 1e6}M users`;
    bench.report({ work: `A ${DAYS}-day retention table over ${work}`, ours: median("took"), theirs: median("theirs"), target });
    bench.report({ group: "Longest stall in a retention table", work, ours: median("stall"), limit: STALL_MS });
    await app.page.close();
  }
}

/** From the click on the tab until the whole table is laid out. Leaving the tab drops the table. */
async function timeTable({ grid, page }) {
  const tab = (name) => grid.getByRole("tab", { name });
  await tab("Offsets").click();
  await page.waitForTimeout(200);
  const time = await timePress(tab("Cohorts"));
  const shares = (await grid.locator("td").allTextContents()).filter((text) => text === String(PERCENT));
  assert.equal(shares.length, (DAYS * (DAYS - 1)) / 2);
  return time;
}
