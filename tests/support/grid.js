// The grid as a user meets it: by its controls, its status line and its pixels.

import { expect } from "@playwright/test";
import { Playground } from "./playground.js";

const number = (text) => Number(text.replaceAll(",", ""));

export class GridDriver {
  constructor(page, root = page.getByRole("region", { name: "Bit grid" }).first()) {
    this.page = page;
    this.root = root;
    this.surface = root.getByRole("application").first();
    this.status = root.locator(".grid-status").first();
    this.scale = root.locator(".grid-scale").first();
    this.app = new Playground(page);
    this.input = this.app.input;
  }

  /** Runs commands in the console, and waits until the grid shows `key`. */
  async run(key, ...commands) {
    await this.app.run(...commands);
    await expect(this.surface).toHaveAccessibleName(`Bits of ${key}`);
    await this.settle();
  }

  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  button(name) {
    return this.root.getByRole("button", { name, exact: true }).first();
  }

  async press(...keys) {
    for (const key of keys) await this.surface.press(key);
    await this.settle();
  }

  async goTo(offset) {
    const field = this.root.getByLabel("Go to offset").first();
    await field.fill(String(offset));
    await field.press("Enter");
    await this.settle();
  }

  /** The middle of the key's own cell under the cursor, on the page. */
  async cursorPoint() {
    const box = await this.root.locator(".grid-cursor").first().boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height - Math.min(box.height / 2, 6) };
  }

  async pointOf(offset) {
    await this.goTo(offset);
    return this.cursorPoint();
  }

  /**
   * What the status line says of the cell in an outline, and how that cell is painted. `laneY` is
   * a height on the canvas that picks one of a BITOP's lanes; the default is the last.
   */
  async read(outline, laneY) {
    const seen = await this.surface.evaluate((surface, [outline, laneY]) => {
      const box = surface.querySelector(`.grid-${outline}`);
      if (!box.offsetWidth) return null;
      const context = surface.querySelector("canvas").getContext("2d");
      const x = box.offsetLeft + box.offsetWidth / 2;
      const at = (y) => [...context.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data];
      let bottom = box.offsetTop + box.offsetHeight;
      if (laneY !== undefined && box.offsetHeight > 50) {
        for (bottom = laneY; at(bottom)[3] === 255; ) bottom++;
      }
      // Clear of the digit, of rounded corners and of highlights' outlines.
      const y = bottom - Math.min(box.offsetHeight / 2, 3);
      if (y < 0 || bottom >= surface.clientHeight) return null;
      const pixel = at(y);
      const probe = surface.querySelector(".grid-afterimage");
      const token = (name) => {
        probe.style.color = `var(--bit-${name})`;
        return getComputedStyle(probe).color.match(/\d+/g).map(Number);
      };
      const text = surface.parentElement.querySelector(".grid-status").textContent;
      return { pixel, text, off: token("off"), on: token("on"), changed: token("changed") };
    }, [outline, laneY]);
    if (!seen) return null;
    const { pixel, text } = seen;
    const distance = (a, b) => Math.hypot(...[0, 1, 2].map((i) => a[i] - b[i]));
    const exact = ["off", "on", "changed"].find((name) => distance(pixel, seen[name]) === 0);
    const paint = pixel[3] === 0 ? "none" : (exact ?? "shade");
    const strength = distance(pixel, seen.off) / distance(seen.on, seen.off);
    const bit = /bit ([\d,]+) · byte .* value (\d)/.exec(text);
    const [, first, last, ones] = bit ? [bit, bit[1], bit[1], bit[2]] : /bits ([\d,]+) to ([\d,]+) · ([\d,]+) of/.exec(text);
    return { first: number(first), last: number(last), ones: number(ones), paint, strength, text };
  }

  /** Reads the cells under `count` points spread over the canvas. */
  async sample(count) {
    const box = await this.surface.boundingBox();
    const cells = [];
    for (let i = 0; i < count; i++) {
      const y = Math.round((box.height * (i + 0.5)) / count);
      await this.page.mouse.move(box.x + box.width * ((0.3 + i * 0.618) % 1), box.y + y);
      await this.settle();
      cells.push(await this.read("hover", y));
    }
    return cells.filter(Boolean);
  }
}
