// The engine as a page sees it: it runs in a worker, answers in order, and starts afresh after a crash.

import type { Files, Methods } from "./api";
import type { Reply } from "./instance";

/** The bundled worker.ts. A page that is opened from a file may load no other. */
declare const WORKER_SOURCE: string;

export class EngineError extends Error {
  constructor(
    message: string,
    readonly help: string | null = null,
  ) {
    super(message);
  }
}

export class Engine {
  /** Called after a crash. The files are back, but the language server has forgotten everything. */
  onRestart: (why: string) => void = () => {};
  private worker: Worker | null = null;
  private waiting: { resolve(result: never): void; reject(error: EngineError): void }[] = [];
  private campaign: { main: string; files: Files } | null = null;
  private readonly source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

  /** `packed` is the module, compressed with Brotli, in base 64. */
  constructor(private readonly packed: string) {
    this.start();
  }

  /** Rejects with an `EngineError`, whose message and help are for the user. */
  ask<M extends keyof Methods>(method: M, params: Methods[M][0]): Promise<Methods[M][1]> {
    const worker = this.worker ?? this.start();
    this.remember(method, params);
    worker.postMessage({ method, params });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private remember(method: keyof Methods, params: object): void {
    if (method === "open") {
      const { main, files } = params as Methods["open"][0];
      this.campaign = { main, files: { ...files } };
    } else if (method === "write" && this.campaign) {
      const { path, bytes } = params as Methods["write"][0];
      if (bytes) this.campaign.files[path] = bytes;
      else delete this.campaign.files[path];
    }
  }

  private start(): Worker {
    const worker = new Worker(this.source);
    this.worker = worker;
    worker.postMessage(this.packed);
    worker.onerror = (event) => this.crash(event.message);
    worker.onmessage = ({ data }: MessageEvent<Reply | { crash: string }>) => {
      if ("crash" in data) this.crash(data.crash);
      else if ("error" in data) this.waiting.shift()?.reject(new EngineError(data.error, data.help));
      else this.waiting.shift()?.resolve(data.result as never);
    };
    if (this.campaign) this.ask("open", this.campaign).catch(() => {});
    return worker;
  }

  /** The next request starts another, so that a fault which comes back cannot keep the machine busy. */
  private crash(why: string): void {
    this.worker?.terminate();
    this.worker = null;
    const error = new EngineError(`the engine stopped (${why})`, "your text is safe; this is a fault in Domesday");
    for (const request of this.waiting.splice(0)) request.reject(error);
    this.onRestart(why);
  }
}
