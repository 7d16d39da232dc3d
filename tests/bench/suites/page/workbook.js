// Long workbooks in the page: every kind of script at 100,000 steps, and the mixed one at a million.

import { TENFOLD } from "../../bench.js";
import { SCRIPTS } from "../../scripts.js";
import { LAST_REPLY, STALL_MS, reportTyping, timePress, timeVisit } from "../../stopwatch.js";
import { TYPED, fillKeys, timePaste } from "../../typed.js";

const PASTE = "Run and save a paste";
const LIMITS = { [PASTE]: 2000, Undo: 1000, Redo: 1000, Reopen: 1000 };

/** The times of what is done with a script, by name. */
async function live(app, script) {
  const paste = await timePaste(app, script);
  return {
    [PASTE]: { ...paste, took: paste.saved },
    Undo: await timePress(app.button("Undo")),
    Redo: await timePress(app.button("Redo"), LAST_REPLY),
    Reopen: await timeVisit(app.page),
  };
}

/** The times of what goes through a whole workbook, by name. */
async function handle(app) {
  const times = { Share: await timePress(app.button("Share"), "too big for a link") };
  times.Download = await timePress(app.button("Download as a file"));
  await app.button("Close").click();
  await app.button("Export").click();
  await app.page.getByRole("radio", { name: "The history" }).check();
  times["Export the history"] = await timePress(app.button("Download"), "Saved history");
  await app.button("Close").click();
  await app.input.fill(":server valkey-9.1");
  times["Change the server"] = await timePress(app.input);
  return times;
}

export default async function (bench) {
  const reportStall = (action, steps, work, { stall }) => {
    // Reopening includes the page's own start, which would hide the other actions.
    const group = action === "Reopen" ? "Longest stall in reopening" : `Longest stall with ${steps} steps`;
    bench.report({ group, work: action === "Reopen" ? `${steps} steps, ${work}` : `${action}, ${work}`, ours: stall, limit: STALL_MS });
  };
  let tenth;
  for (const [work, script] of Object.entries(SCRIPTS)) {
    const app = await bench.playground();
    const times = await live(app, script(100_000));
    if (work === "mixed") tenth = Object.assign(times, await handle(app));
    for (const [action, time] of Object.entries(times)) {
      const limit = LIMITS[action];
      // A paste's limit is for 100,000 lines, and the tutorial has six for each step.
      if (action === PASTE && work === "tutorial") bench.report({ work: `${PASTE}, a tutorial of 600,000 lines`, ours: time.took });
      else if (limit) bench.report({ group: `${action}, 100,000 steps`, work, ours: time.took, limit });
      reportStall(action, "100,000", work, time);
    }
    await app.page.close();
  }

  const app = await bench.playground();
  const times = { ...(await live(app, SCRIPTS.mixed(1_000_000))), ...(await handle(app)) };
  for (const [action, time] of Object.entries(times)) {
    bench.report({ work: `${action}, a million mixed steps`, ours: time.took, theirs: tenth[action].took * 10, ...TENFOLD });
    reportStall(action, "a million", "mixed", time);
  }
  await fillKeys(app, "1000m");
  await reportTyping(bench, app, { among: "ten times the bits and steps", work: "bitmap", lines: TYPED.bitmap, rounds: 4 });
}
