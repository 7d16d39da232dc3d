// The key list.

import { expect, test } from "@playwright/test";
import { failOnErrors } from "../support/playground.js";
import { StageDriver } from "../support/stage.js";

failOnErrors(test);

const chips = (stage) => stage.keys.locator(".key");

test("a chip tells contents, expiry, slot and database, and chooses its key", async ({ page }) => {
  const stage = await StageDriver.open(page, "SELECT 3\nSETBIT foo 1 1\nEXPIRE foo 90000\nSADD s 1");
  await expect(stage.keys).toContainText("Database 3");
  await expect(chips(stage)).toHaveText([/^foo1 set · \d+ Bexpires in 1d/, /^s1 member · \d+ B$/]);
  await chips(stage).first().click();
  await expect(stage.card.getByRole("heading")).toHaveText("foo");
  await stage.run("SELECT 0", ":cluster on");
  await expect(chips(stage).first()).toContainText("slot 12182");
});

test("many keys are filtered, ordered by memory and reached by keyboard", async ({ page }) => {
  const stage = await StageDriver.open(page);
  await stage.paste("SETBIT user:$ 1 1", 2_500);
  await stage.input.press("Enter");
  await stage.idle();
  await stage.run("SETBIT user:2345 9999 1", "GET user:2499");
  await expect(stage.keys).toContainText("2,500 keys");
  await expect(stage.keys.locator(".key[aria-pressed=true]")).toContainText("user:2499");
  await stage.keys.getByRole("button", { name: "More" }).press("Enter");
  await expect(chips(stage)).toHaveCount(81);
  await stage.keys.getByRole("button", { name: "Largest first" }).click();
  await expect(chips(stage).first()).toContainText("user:2345");
  await stage.keys.getByRole("searchbox").fill("USER:234");
  await expect(stage.keys).toContainText("11 of 2,500 keys");
  for (const key of ["Tab", "Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(stage.card.getByRole("heading")).toHaveText("user:234");
  await stage.run("DEL user:2345");
  await expect(stage.keys).toContainText("10 of 2,499 keys");
});

test("on a phone the current key stays in sight as its chip grows", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const stage = await StageDriver.open(page, "SETBIT a 1 1\nSETBIT b 1 1\nSETBIT c 1 1\nSETBIT d 1 1");
  await stage.run(":fill d 1m 50%", "EXPIRE d 100000");
  await expect(chips(stage).last()).toBeInViewport({ ratio: 0.98 });
});

test("a filter does not pass to the next workbook", async ({ page }) => {
  const app = await StageDriver.open(page);
  const many = (name) => Array.from({ length: 40 }, (_, index) => `SETBIT ${name}:${index} 7 1`).join("\n");
  await app.run(many("old"));
  await app.keys.locator("input").fill("old:1");
  await page.getByRole("button", { name: "Workbooks" }).click();
  await page.getByRole("button", { name: "New workbook" }).click();
  await expect(app.memory).toContainText("No keys yet");
  await app.run(many("new"));
  await expect(app.keys.locator("input")).toHaveValue("");
});
