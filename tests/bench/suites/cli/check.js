// `bitlens check` on every kind of script.

import assert from "node:assert/strict";
import { scratchFile } from "../../../support/scratch.js";
import { BITLENS, timeProcess } from "../../process.js";
import { SCRIPTS, commandCount } from "../../scripts.js";

export default async function (bench) {
  for (const [work, script] of Object.entries(SCRIPTS)) {
    await bench.tenfold({ group: "`check` of 100,000 commands", work }, 100_000, (count) => {
      const file = scratchFile("script.md", script(count));
      const result = timeProcess(file, BITLENS, "check", file);
      const checked = /^Checked ([\d,]+) /m.exec(result.output)[1];
      assert.equal(checked, commandCount(work, count).toLocaleString("en"));
      return result;
    });
  }
}
