// Folders for a test's own files.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })));

/** A new empty folder, which is removed when this process ends. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "bitlens-")));
  return folders.at(-1);
}
