// Runs the suites in suites/ against what is in dist/, and writes a Markdown table.
// Usage: node tests/bench/run.js [--data DIR] [FILTER...]

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { TARGET } from "../support/programs.js";
import { Bench } from "./bench.js";
import { line, table } from "./table.js";

/** The folders of suites/, each with its heading in the table. */
const SECTIONS = {
  commands: "Commands, through `call` in the browser",
  javascript: "The JavaScript API in Node",
  cli: "The command line",
  page: "The page",
  embed: "The embed",
};

const { values: options, positionals: filters } = parseArgs({
  options: { data: { type: "string" } },
  allowPositionals: true,
});
const all = Object.entries(SECTIONS).flatMap(([folder, section]) => {
  const files = readdirSync(new URL(`suites/${folder}`, import.meta.url));
  return files.map((file) => ({ name: `${folder}/${basename(file, ".js")}`, section }));
});
const unknown = filters.find((filter) => !all.some(({ name }) => name.includes(filter)));
if (unknown) {
  console.error(`No suite matches "${unknown}". The suites are: ${all.map(({ name }) => name).join(", ")}`);
  process.exit(2);
}

const rows = [];
for (const { name, section } of all) {
  if (filters.length > 0 && !filters.some((filter) => name.includes(filter))) continue;
  console.error(`\n${name}`);
  const start = performance.now();
  const bench = new Bench(options, (row) => {
    rows.push({ ...row, section });
    console.error(`  ${line(row)}`);
  });
  try {
    const suite = await import(`./suites/${name}.js`);
    await suite.default(bench);
    console.error(`  (${Math.round((performance.now() - start) / 1000)} s)`);
  } catch (error) {
    // Wrong results fail the run. A missed target does not, as times depend on the machine.
    console.error(error);
    process.exitCode = 1;
  } finally {
    await bench.close();
  }
}
const path = join(TARGET, "bench.md");
mkdirSync(TARGET, { recursive: true });
writeFileSync(path, table(rows));
console.log(`\n${table(rows)}`);
console.error(`The table is in ${path}${process.exitCode ? ", without the rows that failed" : ""}.`);
