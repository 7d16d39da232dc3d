// The work in each frame while the grid zooms from the whole key to single bits, pans, and returns.

import { GridDriver } from "../../../support/grid.js";
import { percentile } from "../../timing.js";

const KEYS = [
  ["a 64 Kbit key", ":fill k 65536 50%"],
  ["a dense 100M-bit key", ":fill k 100m 50%"],
  ["a sparse 2^32-bit key", ":fill k 4294967296 0.0001%", "SETBIT k 4294967295 1"],
];

/**
 * Runs in the page. Every frame gets one wheel event, and is charged for its handler, for the
 * grid's animation frame, for the DOM update and layout, and for rasterising the canvas.
 */
async function tour(surface) {
  const nextFrame = () => new Promise((done) => requestAnimationFrame(done));
  const { left, top, width, height } = surface.getBoundingClientRect();
  const wheel = { clientX: left + width / 2, clientY: top + height / 2, cancelable: true };
  const canvas = surface.querySelector("canvas");
  const sink = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const times = [];
  const frame = async (deltaY, shiftKey) => {
    // Callbacks run in order, so the grid's falls between these two.
    const before = nextFrame().then(() => performance.now());
    const start = performance.now();
    surface.dispatchEvent(new WheelEvent("wheel", { ...wheel, deltaY, shiftKey }));
    const handling = performance.now() - start;
    await nextFrame();
    surface.getBoundingClientRect();
    sink.drawImage(canvas, 0, 0, 1, 1);
    sink.getImageData(0, 0, 1, 1);
    times.push(handling + performance.now() - (await before));
  };
  for (const [deltaY, name] of [[-100, "Zoom in"], [100, "Zoom out"]]) {
    const button = surface.closest('[aria-label="Bit grid"]').querySelector(`[aria-label="${name}"]`);
    while (!button.ariaDisabled) {
      await frame(deltaY, false);
      for (const distance of [40, 40, -40, -40]) await frame(distance, true);
    }
  }
  return times;
}

export default async function (bench) {
  for (const [name, ...commands] of KEYS) {
    const { page } = await bench.playground({ reducedMotion: "reduce" });
    const grid = new GridDriver(page);
    await grid.run("k", ...commands);
    const times = await grid.surface.evaluate(tour);
    bench.report({ group: "Grid frame", work: name, ours: percentile(times, 0.95), limit: 8 });
    await page.close();
  }
}
