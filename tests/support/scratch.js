// Places for a test's own files.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })));

/** A new empty folder, which is removed when this process ends. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "bitlens-")));
  return folders.at(-1);
}

let shared;

/** Writes a file, over any of that name that this process wrote before. Returns its path. */
export function scratchFile(name, content) {
  const path = join((shared ??= scratchFolder()), name);
  writeFileSync(path, content);
  return path;
}
