// Awkward data of 1 MiB and 10 MiB.

import { raceShapes } from "../../shapes.js";

export default async function (bench) {
  await raceShapes(bench, { mebibytes: 1, target: 1 });
  await raceShapes(bench, { mebibytes: 10, target: 2 });
}
