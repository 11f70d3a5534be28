// Makes dist/planner and dist/domesday.html from the sources and dist/engine.wasm. `web/build` runs it.

import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

function bundle(entry: string, options: BuildOptions = {}): string {
  const settings = { entryPoints: [entry], bundle: true, minify: true, target: "es2022", ...options };
  return buildSync({ ...settings, write: false }).outputFiles[0].text;
}

const define = { WORKER_SOURCE: JSON.stringify(bundle("src/engine/worker.ts")) };
const engine = gzipSync(fs.readFileSync("dist/engine.wasm"), { level: 9 }).toString("base64");

const planner = {
  "planner.js": bundle("src/planner/site.ts", { define }),
  "planner.css": bundle("src/planner/planner.css"),
  // A script, since a page that is opened from a file may fetch nothing.
  "engine.js": `globalThis.domesdayEngine="${engine}";\n`,
};
fs.mkdirSync("dist/planner", { recursive: true });
for (const [name, text] of Object.entries(planner)) fs.writeFileSync(`dist/planner/${name}`, text);
