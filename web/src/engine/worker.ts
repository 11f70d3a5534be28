// Runs the engine beside the page. The first message is the packed module, and each later one a request.

import { decompress, initSync } from "brotli-dec-wasm/web";
import { instantiate } from "./instance";

/** Brotli's own module, in base 64. */
declare const UNPACKER: string;

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  initSync({ module: decode(UNPACKER) });
  return decompress(decode(base64)) as Uint8Array<ArrayBuffer>;
}

self.onmessage = (first: MessageEvent<string>) => {
  const ready = unpack(first.data).then(instantiate);
  self.onmessage = async ({ data }: MessageEvent<{ method: string; params: object }>) => {
    try {
      self.postMessage((await ready)(data.method, data.params));
    } catch (cause) {
      self.postMessage({ crash: String(cause) });
    }
  };
};
