// The card around a key, and each of its views.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { download } from "../support/files.js";
import { failOnErrors } from "../support/playground.js";
import { StageDriver } from "../support/stage.js";

failOnErrors(test);

const setBits = (key, ...offsets) => offsets.map((offset) => `SETBIT ${key} ${offset} 1`).join("\n");

test("the tab follows the commands until the user picks one", async ({ page }) => {
  const stage = await StageDriver.open(page, "SETBIT k 1 1");
  await expect(stage.currentTab).toHaveText("Bits");
  await stage.run("BITFIELD k SET u8 0 7");
  await expect(stage.currentTab).toHaveText("Fields");
  await stage.log.getByText("SETBIT k 1 1").click();
  await expect(stage.currentTab).toHaveText("Bits");
  await stage.run("BITFIELD k GET u8 0");
  await stage.pick("Bits");
  await stage.run("BITFIELD k SET u8 0 9");
  await expect(stage.currentTab).toHaveText("Bits");
  await expect(stage.card.getByRole("application")).toBeVisible();
  for (const [command, tab] of [[":calendar k 2027-05-01", "Calendar"], ["PFADD h a", "Registers"], ["GEOADD g 1 2 a", "Places"], ["SADD s 1", "Members"]]) {
    await stage.run(command);
    await expect(stage.currentTab).toHaveText(tab);
    await expect(stage.card).toHaveCount(1);
  }
});

test("a pinned key stays in sight and up to date", async ({ page }) => {
  const stage = await StageDriver.open(page, "SETBIT a 1 1");
  await stage.button("Pin").click();
  await stage.run("SETBIT a 2 1", "SETBIT b 2 1", "BITOP AND c a b");
  await expect(stage.card.getByRole("heading")).toHaveText("c = a AND b");
  await expect(stage.lower).toContainText("pinned · 2 set");
  await stage.lower.getByRole("button", { name: "Unpin" }).click();
  await expect(stage.lower).toHaveCount(0);
});

test("a button that goes away when pressed by key passes the focus on", async ({ page }) => {
  const stage = await StageDriver.open(page, ":fill big 1m 9%", "SETBIT a 1 1");
  await stage.lower.getByRole("button", { name: "Pin" }).press("Enter");
  await expect(stage.lower.getByRole("button", { name: "Unpin" })).toBeFocused();
  await page.keyboard.press("Enter");
  await stage.lower.getByRole("button", { name: "Hide" }).press("Enter");
  await expect(stage.currentTab).toBeFocused();

  await stage.button("Pin").click();
  await stage.lower.getByRole("button", { name: "Unpin" }).press("Space");
  await expect(stage.currentTab).toBeFocused();

  await stage.log.press("ArrowUp");
  await stage.prompt.getByRole("button", { name: "Latest" }).press("Enter");
  await expect(stage.input).toBeFocused();
});

test("a reload keeps the tab picked and the key pinned", async ({ page }) => {
  const stage = await StageDriver.open(page, "SETBIT a 1 1");
  await stage.button("Pin").click();
  await stage.run("SETBIT b 2 1");
  await stage.pick("Offsets");
  await stage.run("SETBIT b 3 1");
  await stage.saved();
  await page.reload();
  await expect(stage.currentTab).toHaveText("Offsets");
  await expect(stage.lower.getByRole("heading")).toHaveText("a");
});

test("editing a field issues BITFIELD, and a value that would wrap is refused", async ({ page }) => {
  const stage = await StageDriver.open(page, ":layout s quality:u4 retries:u4 temp:i8 --repeat", "BITFIELD s SET i8 8 -12");
  const temp = stage.card.getByRole("textbox", { name: "temp of record 1" });
  await temp.fill("-40");
  await temp.press("Enter");
  await expect(stage.log).toContainText("BITFIELD s SET i8 24 -40");
  await expect(temp).toBeFocused();
  await temp.fill("200");
  await temp.press("Enter");
  await expect(stage.card).toContainText("from -128 to 127");
  await expect(temp).toHaveValue("-40");
});

test("overflow shows before, asked for and stored, even while it is typed", async ({ page }) => {
  const stage = await StageDriver.open(page, "BITFIELD k SET u8 0 250");
  await stage.input.fill("BITFIELD k INCRBY u8 0 10");
  await expect(stage.card).toContainText("Preview");
  await expect(stage.figure("Before")).toHaveText("250");
  await expect(stage.figure("Asked for")).toContainText("260");
  await expect(stage.figure("Stored")).toHaveText(/^4wrapped/);
});

test("a calendar is set up, and its days flipped, by keyboard or pointer", async ({ page }) => {
  const stage = await StageDriver.open(page, setBits("in:202405", 2, 3));
  await stage.currentTab.focus();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await stage.button("Show days").press("Enter");
  await expect(stage.log).toContainText(":calendar in:202405 2024-05-01");
  await expect(stage.figure("First day")).toContainText("3 May 2024");
  await stage.card.getByRole("listbox").focus();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await expect(stage.log).toContainText("SETBIT in:202405 1 1");
  await expect(stage.figure("Longest streak")).toContainText("3 days");
  await stage.card.getByRole("option", { name: /^3 May/ }).click();
  await expect(stage.figure("Total")).toContainText("2 days");
  await expect(stage.figure("Current streak")).toContainText("1 day");
});

test("in a year, each row of a month is one weekday", async ({ page }) => {
  const stage = await StageDriver.open(page, "SETBIT y 364 1", ":calendar y 2027-01-01");
  const box = (day) => stage.card.getByRole("option", { name: new RegExp(`^${day} 2027`) }).boundingBox();
  const [friday, saturday, monday, february] = await Promise.all(["1 Jan", "2 Jan", "4 Jan", "1 Feb"].map(box));
  expect(saturday.y).toBeGreaterThan(friday.y);
  expect(monday.x).toBeGreaterThan(friday.x);
  expect(monday.y).toBe(february.y);
});

test("offsets are listed, copied and downloaded", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const stage = await StageDriver.open(page, setBits("k", 2, 3, 4, 9, 4294967295));
  await stage.pick("Offsets");
  await expect(stage.card.getByRole("group", { name: "Runs" })).toHaveText("2-4 9 4294967295");
  await stage.button("Copy").click();
  await expect(stage.card).toContainText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("2-4\n9\n4294967295\n");
  await stage.button("0/1").click();
  await expect(stage.card.getByRole("group", { name: "0/1" })).toContainText("00111000 01000000");
  await stage.button("Download").click();
  await expect(stage.card).toContainText("Too long to download");

  await stage.run(":fill many 1m 30%");
  await stage.button("Each offset").click();
  const file = await download(stage.button("Download"));
  const offsets = readFileSync(await file.path(), "utf8").trimEnd().split("\n").map(Number);
  expect(offsets).toHaveLength(300_000);
  expect(offsets.every((offset, index) => index === 0 || offset > offsets[index - 1])).toBe(true);
});

test("a cohort cell is what its commands answer", async ({ page }) => {
  const stage = await StageDriver.open(page, ":fill d:1 1m 20%\n:fill d:2 1m 20% --overlap d:1 60%\n:fill d:3 1m 20% --overlap d:2 45%");
  await stage.pick("Cohorts");
  const table = stage.card.getByRole("grid", { name: "Retention" });
  await expect(table.getByRole("row").nth(1)).toContainText("60%");
  await table.focus();
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(stage.card).toContainText("45% of d:2 are also in d:3");
  await expect(stage.card).toContainText("BITCOUNT tmp:both → 90,000");
  await stage.button("Put in the console").press("Enter");
  await stage.input.press("Enter");
  await expect(stage.log).toContainText("(integer) 90000");

  await stage.card.getByLabel("Compare").fill('d:3 "d:1');
  await expect(stage.card).toContainText("A quote is not closed");
  await stage.card.getByLabel("Compare").fill("d:3 d:1");
  await stage.button("Overlaps").click();
  await expect(stage.card.getByRole("rowheader")).toHaveText(["d:3", "d:1"]);
  await stage.run("COPY d:1 d:3 REPLACE");
  await expect(stage.figure("In every one")).toContainText("200,000");
});

test("the retention and overflow examples end on their pictures", async ({ page }) => {
  const example = (name) => readFileSync(new URL(`../../www/examples/${name}.redis`, import.meta.url), "utf8");
  const stage = await StageDriver.open(page, example("05-retention").replaceAll("100m", "1m"));
  await expect(stage.card).toContainText("70% of dau:mon are also in dau:tue");
  const [streak] = (await stage.replies.last().innerText()).match(/\d+/);
  await expect(stage.figure("In every one")).toContainText(Number(streak).toLocaleString("en-US"));
  await stage.run(example("07-packed-records"));
  await expect(stage.figure("Stored")).toHaveText([/^4w/, /^255/, /^nil/]);
});

test("a HyperLogLog tells why an element hit its register", async ({ page }) => {
  const stage = await StageDriver.open(page, "PFADD h ada grace", "PFADD h ada");
  await expect(stage.figure("Estimate")).toHaveText(/^20\.81%/);
  await expect(stage.card).toContainText(/hash of ada pick register [\d,]+.*nothing changed/);
  await stage.button("grace").press("Enter");
  await expect(stage.card).toContainText(/hash of grace.*rose from 0/);
});

test("places show the search area and a member's bits", async ({ page }) => {
  const stage = await StageDriver.open(page, "GEOADD g 13.361389 38.115556 Palermo 15.087269 37.502669 Catania", "GEOSEARCH g FROMLONLAT 15 37 BYRADIUS 100 km");
  await expect(stage.card.getByRole("img", { name: "2 places, 1 within 100 km" })).toBeVisible();
  await expect(stage.card.getByRole("row", { name: /Catania/ })).toContainText("56.44 km");
  await stage.button("Palermo").press("Enter");
  await expect(stage.card).toContainText("The score of Palermo is 3479099956230698");
  await expect(stage.card.getByRole("img", { name: (3479099956230698).toString(2) })).toBeVisible();
});

test("members are listed a page at a time, as text", async ({ page }) => {
  const members = Array.from({ length: 130 }, (_, index) => index).join(" ");
  const stage = await StageDriver.open(page, `SADD s ${members}`);
  await stage.button("Next").click();
  await expect(stage.card.getByRole("listitem")).toHaveCount(10);
  await stage.run("ZADD z 1.5 <b>x</b>");
  await expect(stage.card.getByRole("row").nth(1)).toHaveText('"<b>x</b>"1.50');
});
