// String commands and long BITFIELDs on large bitmaps.

import { MIB, PATCHY, random, times } from "../../data.js";
import { Duel } from "../../duel.js";

const DENSITIES = { dense: 0.5, sparse: 0.002, patchy: PATCHY };
const SIZES = [
  { mebibytes: 1, target: 1, shapes: ["dense", "sparse"] },
  { mebibytes: 10, target: 2, shapes: ["dense", "sparse"] },
  { mebibytes: 100, target: 2, shapes: ["patchy"] },
];

export default async function (bench) {
  const duel = await Duel.start(bench);
  for (const { mebibytes, target, shapes } of SIZES) {
    const length = mebibytes * MIB;
    for (const shape of shapes) {
      const value = { length, density: DENSITIES[shape] };
      const race = (group, name, row, ...round) =>
        duel.race({ group: `${mebibytes} MiB: ${group}`, work: `${name}, ${shape}`, ...row }, round);
      const sent = { target, withIo: true, peer: "with its I/O" };
      await race("writing the bytes", "SET", sent, ["SET", "k", value]);
      await race("writing the bytes", "APPEND", sent, ["SET", "k", "abc"], ["APPEND", "k", value]);
      await race("writing the bytes", "SETRANGE", { ...sent, result: "k" }, ["SETRANGE", "k", 12_345, value]);
      await race("reading the bytes", "GET", sent, ["GET", "k"]);
      await race("reading the bytes", "GETRANGE", sent, ["GETRANGE", "k", 12_345, -6789]);

      const size = `${shape}, ${mebibytes} MiB`;
      const copy = [["COPY", "k", "copy", "REPLACE"], ["SETBIT", "copy", 77, 1]];
      await duel.race({ group: "COPY of 1 to 100 MiB and a write to it", work: size, target }, copy);
      await duel.race({ group: "STRLEN of 1 to 100 MiB", work: size }, [["STRLEN", "k"]]);
      const next = random(1);
      const fields = times(500, () => ["GET", "i13", next() % (length * 8), "SET", "u8", next() % (length * 8), 165]);
      await duel.race({ group: "BITFIELD of 1,000 fields in 1 to 100 MiB", work: size }, [["BITFIELD", "k", ...fields.flat()]]);
    }
  }
}
