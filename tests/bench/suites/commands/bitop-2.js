// Cohorts: two days of 100 million users, and NOT of one.

import { raceOperators } from "../../operators.js";

export default (bench) => raceOperators(bench, { sources: 2, target: 4, withNot: true });
