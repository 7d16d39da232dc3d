// Times the page from inside, knowing only its roles and words.

import { percentile } from "./timing.js";

/** The longest that any task may hold the page. */
export const STALL_MS = 50;
const FRAME_MS = 16;

/** Ends a script, so that its reply tells when all has run. */
export const LAST_COMMAND = "ECHO finished";
export const LAST_REPLY = '"finished"';

/**
 * Runs in the page. `target` is a button to click, the input to press Enter in, or the document.
 * It waits until nothing is busy and the text `shows`, and then until the work is saved.
 */
async function watch(target, shows) {
  const root = target.getRootNode();
  const text = () => (root === document ? document.body : root)?.textContent ?? "";
  const until = (isDone) =>
    new Promise((resolve) => {
      const look = () => {
        if (!isDone()) return;
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(performance.now() - start);
      };
      const observer = new MutationObserver(look);
      observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
      look();
    });
  let [last, stall] = [performance.now(), 0];
  const start = target === document ? 0 : last;
  const timer = setInterval(() => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  });
  if (target instanceof HTMLTextAreaElement) {
    target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  } else {
    target.click?.();
  }
  await window.scheduler.postTask(() => {}, { priority: "user-blocking" });
  const took = await until(() => !root.querySelector("[aria-busy=true], progress") && text().includes(shows));
  const saved = await until(() => !text().includes("Saving…"));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 10)));
  clearInterval(timer);
  return { took, saved, stall };
}

/** Fails if the page throws, or if the work never ends. */
function orGiveUp(page, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, 90_000, new Error("Waited 90 s for the page to finish"));
    page.once("pageerror", reject);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      page.off("pageerror", reject);
    });
  });
}

/**
 * Presses a button, or Enter in the input. Resolves to `{ took, saved, stall }`: the milliseconds
 * until the page rests with the text `shows`, until it has saved, and of its longest task.
 */
export const timePress = (target, shows = "") => orGiveUp(target.page(), target.evaluate(watch, shows));

/** The same from the start of a visit to `url`, or of a reload, until `LAST_REPLY` shows. */
export async function timeVisit(page, url) {
  const script = await page.addInitScript(`window.visit = (${watch})(document, ${JSON.stringify(LAST_REPLY)})`);
  await (url ? page.goto(url) : page.reload());
  await script.dispose();
  return orGiveUp(page, page.evaluate(() => window.visit));
}

/** Runs in the page: the work from each event to the end of the frame that shows it. */
async function type(input, lines) {
  const nextTask = () => window.scheduler.postTask(() => {}, { priority: "user-blocking" });
  const nextFrame = () => new Promise(requestAnimationFrame);
  // An event is sent at the start of a frame, so that no wait for the frame is counted.
  const time = async (event) => {
    await nextFrame();
    const start = performance.now();
    input.dispatchEvent(event);
    await nextTask();
    const handled = performance.now() - start;
    // The grid draws in the frame after.
    const frameStart = await nextFrame();
    await nextTask();
    return handled + performance.now() - Math.max(frameStart, start + handled);
  };
  const write = (value) => {
    input.value = value;
    return time(new InputEvent("input", { bubbles: true }));
  };
  const times = { Keystroke: [], Preview: [], Enter: [] };
  for (const [index, line] of lines.entries()) {
    const isNew = lines.indexOf(line) === index;
    for (let end = 1; isNew && end < line.length; end++) times.Keystroke.push(await write(line.slice(0, end)));
    times.Preview.push(await write(line));
    times.Enter.push(await time(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true })));
    while (input.getRootNode().querySelector("[role=log][aria-busy=true]")) await nextFrame();
    if (input.value) throw new Error(`Enter did not run ${line}`);
  }
  return times;
}

/** Types each line key by key, and then enters them all `rounds` times. Reports the 95th percentiles. */
export async function reportTyping(bench, app, { among, work, lines, rounds }) {
  const times = await orGiveUp(app.page, app.input.evaluate(type, Array(rounds).fill(lines).flat()));
  for (const [event, each] of Object.entries(times)) {
    bench.report({ group: `${event} to paint, ${among}`, work, ours: percentile(each, 0.95), limit: FRAME_MS });
  }
  return times;
}

/** Reports the 95th percentile of several results of `reportTyping` taken together. */
export function reportAllTyping(bench, among, results) {
  const all = (...events) => results.flatMap((times) => events.flatMap((event) => times[event]));
  for (const [event, each] of [["Keystroke", all("Keystroke", "Preview")], ["Enter", all("Enter")]]) {
    bench.report({ work: `${event} to paint, ${among}, all families together`, ours: percentile(each, 0.95), limit: FRAME_MS });
  }
}
