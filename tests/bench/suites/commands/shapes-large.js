// Awkward data of 100 MiB.

import { raceShapes } from "../../shapes.js";

export default (bench) => raceShapes(bench, { mebibytes: 100, target: 2 });
