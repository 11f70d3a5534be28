// Compresses dist/engine.wasm, which takes a minute. With gzip, all that browsers can unpack, it is a third larger.

import fs from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const MOST_BYTES = 4_000_000;

const engine = fs.readFileSync("dist/engine.wasm");
// printpdf carries a printer's colour profile for PDF/X, which we never write. Its header starts with its length.
const profile = engine.indexOf("prtrCMYK") - 12;
engine.fill(0, profile, profile + engine.readUInt32BE(profile));

const packed = brotliCompressSync(engine, {
  params: { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS },
});
fs.writeFileSync("dist/engine.wasm.br", packed);
console.log(`dist/engine.wasm.br: ${(packed.length / 1e6).toFixed(2)} MB`);
if (packed.length > MOST_BYTES) throw new Error("the engine is larger than 4 MB");
