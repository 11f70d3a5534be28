// Runs the engine beside the page. The first message is the packed module, and each later one a request.

import { instantiate } from "./instance";

async function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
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
