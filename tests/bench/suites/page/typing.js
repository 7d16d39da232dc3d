// Typing in the page, and changing the view.

import { STALL_MS, timePress } from "../../stopwatch.js";
import { typeFamilies } from "../../typed.js";

export default async function (bench) {
  const app = await bench.playground();
  await typeFamilies(bench, app);

  const group = "Longest stall on a click, the same data";
  const click = async (work, target) => bench.report({ group, work, ours: (await timePress(target)).stall, limit: STALL_MS });
  for (const command of ["BITOP XOR c a b", "SADD members y", "GEOADD places 8 8 y", "PFADD visitors y"]) {
    await app.run(command);
    for (const tab of await app.grid.getByRole("tab").all()) await click(`${await tab.textContent()} after ${command}`, tab);
    await click(`Undo of ${command}`, app.button("Undo"));
  }
  await click("Largest first", app.button("Largest first"));
}
