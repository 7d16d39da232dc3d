// A first visit, and making and opening links of nearly the greatest length.

import { Playground } from "../../../support/playground.js";
import { SCRIPTS } from "../../scripts.js";
import { LAST_COMMAND, STALL_MS, timePress, timeVisit } from "../../stopwatch.js";

const STEPS = 4000;

export default async function (bench) {
  const { url } = await bench.site();
  const open = async (link) => {
    const page = await bench.page("about:blank");
    return timeVisit(page, link).finally(() => page.close());
  };
  const written = (script) => `${url}#run=${encodeURIComponent(script + LAST_COMMAND)}`;
  await open(written(""));
  bench.report({ work: "A first visit, until a command has run", ours: (await open(written(""))).took, limit: 1000 });

  const links = {};
  const share = async (count) => {
    const app = new Playground(await bench.page(written(SCRIPTS.mixed(count))));
    await app.saved();
    const time = await timePress(app.button("Share"), "Copy link");
    links[count] = await app.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    await app.page.close();
    return time;
  };
  for (const [work, measure] of Object.entries({
    "Make a link": share,
    "Open a shared link": (count) => open(links[count]),
    "Open a `#run=` link": (count) => open(written(SCRIPTS.mixed(count))),
  })) {
    const { stall } = await bench.tenfold({ work: `${work} of ${STEPS.toLocaleString("en")} mixed steps` }, STEPS, measure);
    bench.report({ group: "Longest stall with those links", work, ours: stall, limit: STALL_MS });
  }
}
