// Lighthouse's mobile audit of a first visit, from a host that compresses with gzip.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import lighthouse from "lighthouse";
import puppeteer from "puppeteer-core";
import { launchOptions } from "../support/chromium.js";
import { DIST } from "../support/programs.js";
import { scratchFolder } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

function compressedSite() {
  const root = scratchFolder();
  cpSync(DIST, root, { recursive: true });
  for (const name of readdirSync(root, { recursive: true })) {
    if (!/\.(html|css|js|wasm|svg)$/.test(name)) continue;
    writeFileSync(join(root, `${name}.gz`), gzipSync(readFileSync(join(root, name))));
  }
  return root;
}

test("every Lighthouse category scores at least 95 on mobile", async (t) => {
  const site = await serveSite({ root: compressedSite() });
  t.after(site.close);
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = [...launchOptions.args, "--disable-component-update", ...asRoot];
  const browser = await puppeteer.launch({ ...launchOptions, args });
  t.after(() => browser.close());

  const { lhr } = await lighthouse(site.url, {}, undefined, await browser.newPage());
  assert.equal(lhr.runtimeError, undefined);
  const low = [];
  for (const { title, score, auditRefs } of Object.values(lhr.categories)) {
    t.diagnostic(`${title}: ${Math.round(score * 100)}`);
    const audits = auditRefs.filter(({ weight }) => weight > 0).map(({ id }) => lhr.audits[id]);
    for (const audit of audits.filter(({ score }) => score < 0.9)) {
      t.diagnostic(`  ${audit.title} ${audit.displayValue ?? ""}`);
    }
    if (score < 0.95) low.push(title);
  }
  assert.deepEqual(low, []);
});
