// `bitlens ids` on every form of id file.

import assert from "node:assert/strict";
import { scratchFile } from "../../../support/scratch.js";
import { BITLENS, timeProcess } from "../../process.js";
import { ID_FILES } from "../../scripts.js";

export default async function (bench) {
  for (const [work, content] of Object.entries(ID_FILES)) {
    await bench.tenfold({ group: "`ids` of a million ids", work }, 1_000_000, (count) => {
      const file = scratchFile("ids.txt", content(count));
      const result = timeProcess(file, BITLENS, "ids", file, "--format", "json");
      const found = JSON.parse(result.output);
      assert.ok(found.count + found.repeats >= count, `${work}: some ids were not read`);
      return result;
    });
  }
}
