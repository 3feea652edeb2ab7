// Fails if a script or style sheet needs more than the oldest supported browsers have.
//     node tools/compat/check.js FILE…
import { readFileSync } from "node:fs";
import { findings } from "./findings.js";

const paths = process.argv.slice(2);
const found = findings(paths, JSON.parse(readFileSync(new URL("harmless.json", import.meta.url))));
console.log([...found, `${paths.length} files, ${found.length} findings`].join("\n"));
process.exitCode = found.length || !paths.length ? 1 : 0;
