// Working the grid by mouse, keyboard and touch.

import { expect, test } from "@playwright/test";
import { WCAG, violations } from "../support/axe.js";
import { GridDriver } from "../support/grid.js";
import { failOnErrors } from "../support/playground.js";

failOnErrors(test);

async function open(page, key, ...commands) {
  await page.goto("./");
  const grid = new GridDriver(page);
  await grid.run(key, "FLUSHALL", ...commands);
  return grid;
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

test("a click issues SETBIT, and a drag paints as one step", async ({ page }) => {
  const grid = await open(page, "k", "SETBIT k 31 1");
  const [first, last, other] = [await grid.pointOf(2), await grid.pointOf(11), await grid.pointOf(14)];
  await page.mouse.click(other.x, other.y);
  await expect(grid.app.log).toContainText("SETBIT k 14 1");
  await drag(page, first, last);
  await grid.press("Home", "Shift+End");
  await expect(grid.status).toContainText("12 of 32 set");
  await page.getByRole("button", { name: "Undo" }).first().click();
  await expect(grid.status).toContainText("2 of 32 set");
  await expect(grid.status).not.toContainText("12 of 32 set");
});

test("a selection offers the BITCOUNT that gives its count", async ({ page }) => {
  const grid = await open(page, '"a b"', 'SET "a b" foobar');
  const [from, to] = [await grid.pointOf(5), await grid.pointOf(30)];
  await page.keyboard.down("Shift");
  await drag(page, from, to);
  await page.keyboard.up("Shift");
  await expect(grid.status).toHaveText("selected bits 5 to 30 · 17 of 26 set");
  await grid.button('BITCOUNT "a b" 5 30 BIT').click();
  await expect(grid.input).toHaveValue('BITCOUNT "a b" 5 30 BIT');
  await grid.input.press("Enter");
  await expect(grid.app.log).toContainText("(integer) 17");
});

test("the keyboard finds, reads aloud and changes bits", async ({ page }) => {
  const grid = await open(page, "k", "SETBIT k 9 1", "SETBIT k 800000000 1");
  const spoken = grid.root.locator("[aria-live].grid-spoken").first();
  await grid.press("Home", "n");
  await expect(spoken).toHaveText("bit 9 · byte 1 · mask 0x40 · value 1");
  await grid.press("n");
  await expect(spoken).toContainText("bit 800,000,000 ");
  await grid.press("n");
  await expect(spoken).toHaveText("No bit is set after 800,000,000.");
  await grid.press("g");
  await page.keyboard.type("5b\n");
  await expect(spoken).toContainText("from 0 to 4,294,967,295");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("m\n");
  await page.keyboard.press("Space");
  await expect(grid.app.log).toContainText("SETBIT k 5000000 1");
  await expect(spoken).toHaveText("bit 5,000,000 · byte 625,000 · mask 0x80 · value 1");
  await expect(grid.surface).toBeFocused();
  await grid.press("Shift+ArrowRight");
  expect(await violations(page, { within: [".grid"], tags: WCAG })).toEqual([]);
});

test("the wheel zooms, a drag and the overview move, and commands keep the zoom", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const grid = await open(page, "dau", ":fill dau 100m 18%");
  const fitted = await grid.scale.textContent();
  const box = await grid.surface.boundingBox();
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const underMiddle = async () => {
    await page.mouse.move(middle.x + 40, middle.y);
    await page.mouse.move(middle.x, middle.y);
    await grid.settle();
    return grid.read("hover");
  };
  const aimed = await underMiddle();
  for (let notch = 0; notch < 6; notch++) await page.mouse.wheel(0, -100);
  await grid.settle();
  const zoomed = await underMiddle();
  expect((zoomed.last - zoomed.first + 1) * 64).toBe(aimed.last - aimed.first + 1);
  expect(Math.abs(zoomed.first - aimed.first)).toBeLessThan(3 * (aimed.last - aimed.first));
  await drag(page, middle, { x: middle.x, y: middle.y - 80 });
  expect((await underMiddle()).first).toBeGreaterThan(zoomed.last);
  await grid.root.locator(".grid-strip").first().click({ position: { x: box.width * 0.9, y: 10 } });
  expect((await underMiddle()).first / 1e8).toBeCloseTo(0.9, 1);

  const scale = await grid.scale.textContent();
  await grid.run("dau", "GETBIT dau 5");
  await expect(grid.scale).toHaveText(scale);
  expect((await underMiddle()).first).toBeLessThan(5e6);
  await grid.button("Fit").click();
  await expect(grid.scale).toHaveText(fitted);
});

test("a wheel that could only zoom out of a fitted key is left to the page", async ({ page }) => {
  const grid = await open(page, "k", ":fill k 1m 18%");
  const taken = (deltaY) =>
    grid.surface.evaluate((surface, deltaY) => !surface.dispatchEvent(new WheelEvent("wheel", { deltaY, cancelable: true })), deltaY);
  expect([await taken(100), await taken(-100), await taken(100)]).toEqual([false, true, true]);
});

test("flipping a bit of a BITOP's source runs the BITOP again", async ({ page }) => {
  const grid = await open(page, "both", "SETBIT a 3 1", "SETBIT b 5 1", "BITOP AND both a b");
  await grid.goTo(5);
  const column = await grid.root.locator(".grid-cursor").first().boundingBox();
  await page.mouse.click(column.x + 5, column.y + 5);
  await expect(grid.app.log).toContainText("SETBIT a 5 1");
  await expect(grid.status).toHaveText("both: bit 5 · byte 0 · mask 0x04 · value 1 · set in both sources");
});

test("zooming is animated unless motion is to be reduced", async ({ page }) => {
  const grid = await open(page, "k", ":fill k 1m 18%");
  await grid.surface.evaluate((surface) => {
    window.animations = 0;
    surface.addEventListener("animationstart", () => window.animations++);
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await grid.press("+");
  expect(await page.evaluate(() => window.animations)).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await grid.settle();
  await grid.press("+");
  await expect.poll(() => page.evaluate(() => window.animations)).toBe(2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a pinch zooms and a tap flips a bit", async ({ page }) => {
    const grid = await open(page, "k", ":fill k 1m 18%");
    await grid.surface.scrollIntoViewIfNeeded();
    const fitted = await grid.scale.textContent();
    const box = await grid.surface.boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, sides, spread) => {
      const touchPoints = sides.map((side) => ({ x: box.x + box.width / 2 + side * spread, y: box.y + 60 }));
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [-1, 1], 30);
    for (let spread = 40; spread <= 100; spread += 10) await touch("touchMove", [-1, 1], spread);
    await touch("touchEnd", []);
    await expect(grid.scale).not.toHaveText(fitted);
    await expect(grid.app.log).not.toContainText("SETBIT k");
    const { x, y } = await grid.pointOf(5000);
    await page.touchscreen.tap(x, y);
    await expect(grid.app.log).toContainText("SETBIT k 5000 ");
  });
});
