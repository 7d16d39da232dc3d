// `Engine.run` on every kind of script, with its reading, printing and warnings.

import assert from "node:assert/strict";
import { loadEngine } from "../../../support/engine.js";
import { FAMILIES, SCRIPTS, commandCount } from "../../scripts.js";

export default async function (bench) {
  const { Engine } = await loadEngine();
  for (const [work, script] of Object.entries(SCRIPTS)) {
    const row = { group: `\`run\` of 100,000 commands, ${work in FAMILIES ? "each family" : "mixed or awkward"}`, work };
    await bench.tenfold(row, 100_000, (count) => {
      const [db, text] = [new Engine(), script(count)];
      const start = performance.now();
      const { steps } = db.run(text);
      const took = performance.now() - start;
      db.free();
      assert.equal(steps.length, commandCount(work, count));
      return { took };
    });
  }
}
