// Importing and exporting in the page.

import { chooseFile } from "../../../support/files.js";
import { scratchFile } from "../../../support/scratch.js";
import { MIB, PATCHY, bitmap } from "../../data.js";
import { ID_FILES, SCRIPTS } from "../../scripts.js";
import { STALL_MS, timePress } from "../../stopwatch.js";
import { timePaste } from "../../typed.js";

export default async function (bench) {
  const app = await bench.playground();
  const dialog = app.page.getByRole("dialog");
  const race = async (row, size, measure) => {
    const { stall } = await bench.tenfold(row, size, measure);
    const work = row.group ? `${row.group}, ${row.work}` : row.work;
    bench.report({ group: "Longest stall in an import or export", work, ours: stall, limit: STALL_MS });
  };
  const load = async (name, content) => {
    await chooseFile(app.page, scratchFile(name, content));
    const button = dialog.getByRole("button", { name: "Import", exact: true, disabled: false });
    const time = await timePress(button, ":import");
    await timePress(app.button("Undo"));
    return time;
  };
  const unload = async (format) => {
    await app.button("Export").click();
    await dialog.getByRole("radio", { name: format }).check();
    const time = await timePress(dialog.getByRole("button", { name: "Download" }), `Saved ${format === "Cluster" ? "cluster" : "data"}`);
    await app.button("Close").click();
    return time;
  };

  for (const [work, content] of Object.entries(ID_FILES)) {
    // Ten times the ids may take twelve times as long.
    const row = { group: "Import of 10 million ids", work, target: 10 / 12 };
    await race(row, 10_000_000, (count) => load("ids.txt", content(count)));
  }
  await race({ work: "Import of 100 MiB of raw bytes" }, 100 * MIB, (length) =>
    load("value.bin", bitmap({ length, density: PATCHY })),
  );
  for (const work of ["one server", "Cluster"]) {
    await race({ group: "Export of 400M bits", work }, 400_000_000, async (bits) => {
      await app.run(`FLUSHALL\n:fill dau ${bits} 18%`);
      return unload(work);
    });
  }
  await race({ work: "Export of the keys of 100,000 mixed steps" }, 100_000, async (count) => {
    await app.run("FLUSHALL", "clear");
    await timePaste(app, SCRIPTS.mixed(count));
    return unload("one server");
  });
}
