// What a test author would write. It is only type-checked, by types.test.js.

import init, { Engine, type Argument, type Options, type Reply, type Report, type Step, type Warning } from "../../dist/engine/bitlens.js";

await init({ module_or_path: new Uint8Array() });
const options: Options = { server: "valkey-9.1", cluster: true };
using db = new Engine(options);
new Engine().free();

const command: Argument[] = ["SETBIT", Uint8Array.of(107), 7n, 1];
const reply: Reply = db.call(...command);
if (Array.isArray(reply) && reply[0] instanceof Error) reply[0].message satisfies string;
db.heldBytes satisfies number;

const report: Report = db.run("BITCOUNT k");
const step: Step = report.steps[0];
const warnings: Warning[] = [...step.warnings, ...report.skipped[0].warnings];
warnings.filter(({ level }) => level === "danger");

// @ts-expect-error No such server.
new Engine({ server: "redis-6" });
// @ts-expect-error No such option.
new Engine({ sever: "redis-7.2" });
// @ts-expect-error A boolean is no argument.
db.call("SETBIT", "k", 7, true);
// @ts-expect-error A reply must be narrowed first.
db.call("GET", "k").length;
// @ts-expect-error No such level.
warnings.filter(({ level }) => level === "error");
// @ts-expect-error It can only be read.
db.heldBytes = 0;
