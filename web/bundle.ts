// Makes dist/planner and dist/domesday.html from the sources and dist/engine.wasm.br. `web/build` runs it.

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { type BuildOptions, buildSync } from "esbuild";
import { zipSync } from "fflate";
import { isSkipped } from "./src/editor/files";
import type { Packed } from "./src/editor/packed";
import { engineScript } from "./src/engine/script";

const MOST_BYTES = 8_000_000;
const read = (path: string) => fs.readFileSync(path, "utf8");
/** The folders of all that has been bundled from npm. */
const libraries = new Set<string>();

function bundle(entry: string, options: BuildOptions = {}): string {
  const settings = { entryPoints: [entry], bundle: true, minify: true, target: "es2022", ...options };
  const { outputFiles, metafile } = buildSync({ ...settings, write: false, metafile: true });
  for (const input of Object.keys(metafile.inputs)) {
    for (const folder of input.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []) libraries.add(folder);
  }
  return outputFiles[0].text;
}

const unpacker = JSON.stringify(fs.readFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm", "base64"));
const worker = bundle("src/engine/worker.ts", { define: { UNPACKER: unpacker, "import.meta.url": '""' } });
const define = { WORKER_SOURCE: JSON.stringify(worker) };
const engine = fs.readFileSync("dist/engine.wasm.br", "base64");

const planner = {
  "planner.js": bundle("src/planner/site.ts", { define }),
  "planner.css": bundle("src/planner/planner.css"),
};
fs.mkdirSync("dist/planner", { recursive: true });
for (const [name, text] of Object.entries({ ...planner, "engine.js": engineScript(engine) })) {
  fs.writeFileSync(`dist/planner/${name}`, text);
}

function example(name: string): Packed["examples"][number] {
  const folder = `../campaigns/${name}`;
  const all = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
  const paths = all.filter((path) => !isSkipped(path) && fs.statSync(`${folder}/${path}`).isFile()).sort();
  const files = Object.fromEntries(paths.map((path) => [path, fs.readFileSync(`${folder}/${path}`)]));
  const value = (key: string) => read(`${folder}/campaign.toml`).match(`(?:^|\\n)${key} = [[\\s]*"(.*?)"`)?.[1];
  const months = Object.values(files).join("\n").split("\n[[turn]]").length - 1;
  return {
    name: value("name") ?? name,
    about: `${months} months under ${value("rules")}`,
    // A fixed date, so that the same sources give the same file.
    zip: Buffer.from(zipSync(files, { mtime: new Date(2000, 0) })).toString("base64"),
  };
}

/** Those that `web/build` compiles into the engine, each with the name of its licence. */
function crates(): string {
  const engine = "--no-default-features --features browser --target wasm32-unknown-unknown";
  const command = `cargo tree --locked ${engine} --edges normal,no-proc-macro --prefix none --format "{p}: {l}"`;
  // The first is Domesday itself, and a star marks a repeat.
  const lines = execSync(command, { encoding: "utf8" }).replaceAll(" (*)", "").trim().split("\n").slice(1);
  return `The engine holds these Rust crates.\n\n${[...new Set(lines)].sort().join("\n")}\n`;
}

function licences(): string {
  const own = ["LICENSE", "NOTICE.md", "OGL.md"].map((name) => read(`../${name}`));
  const others = [...libraries].sort().map((folder) => {
    const { name, version } = JSON.parse(read(`${folder}/package.json`));
    const licence = fs.readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name} ${version}\n\n${read(`${folder}/${licence}`)}`;
  });
  return [...own, ...others, crates()].join(`\n${"-".repeat(60)}\n\n`);
}

/** Inside a script element, `<!--` changes how the page is parsed. esbuild sees to `</script`. */
const inline = (script: string) => script.replaceAll("<!--", "\\x3C!--");
const hash = (script: string) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

const pictures = `function enlivenPictures(){${bundle("../templates/site/pictures.js")}}`;
const frame = inline(bundle("src/editor/preview/frame.ts", { banner: { js: pictures } }));
const program = inline(bundle("src/editor/main.ts", { define: { ...define, FRAME_SOURCE: JSON.stringify(frame) } }));
const style = bundle("src/editor/style/index.css", { loader: { ".woff2": "dataurl" } });
const packed: Packed = { planner, examples: fs.readdirSync("../campaigns").sort().map(example), licences: licences() };

// The preview's frame inherits this, so no script runs there either but our own.
const policy = [
  "default-src 'none'",
  "connect-src 'none'",
  `script-src ${hash(program)} ${hash(frame)} 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src blob: data:",
  "font-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const parts: Record<string, string> = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
  style: `<style>${style}</style>`,
  scripts: [
    `<script type="application/json" id="packed">${JSON.stringify(packed).replaceAll("<", "\\u003c")}</script>`,
    `<script type="text/plain" id="engine">${engine}</script>`,
    `<script>${program}</script>`,
  ].join("\n"),
};
const page = read("src/editor/page.html").replace(/<!--(\w+)-->/g, (_, name) => parts[name]);
fs.writeFileSync("dist/domesday.html", page);

const size = Buffer.byteLength(page);
console.log(
  `dist/domesday.html: ${(size / 1e6).toFixed(2)} MB, of which the engine is ${(engine.length / 1e6).toFixed(2)}`,
);
if (size > MOST_BYTES) throw new Error("dist/domesday.html is larger than 8 MB");
