// The live pages. They may be a stranger's, so they are shown in a frame that has neither our origin nor a network.

import type { Bytes } from "../../engine/api";
import type { Engine } from "../../engine/client";
import { button, byId, el, fill, notify, withCode } from "../dom";
import type { FileMap } from "../files";
import type { FromFrame, ToFrame } from "./frame";

/** The bundled frame.ts, whose hash is in the page's policy. */
declare const FRAME_SOURCE: string;

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:; font-src blob: data:";
const SHELL = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="color-scheme" content="light dark"><body><script>${FRAME_SOURCE}</script>`;

export interface PreviewHost {
  gm(): boolean;
  /** Asks for a `refresh`. */
  changed(): void;
  named(name: string): void;
  search(words: string): void;
  /** Takes an address that only a whole build has, and says whether it did. */
  leave(url: string): boolean;
  showProblem(): void;
}

export class Preview {
  private frame!: HTMLIFrameElement;
  private ready!: Promise<void>;
  private onReady = () => {};
  /** What the frame has been given. */
  private readonly sent: FileMap = new Map();
  private url = "index.html";
  /** Where a link leads, until that page is shown. */
  private next: { url: string; hash: string } | null = null;

  constructor(
    private readonly engine: Engine,
    private readonly host: PreviewHost,
  ) {
    this.clear();
    addEventListener("message", ({ source, data }) => source === this.frame.contentWindow && this.hear(data));
  }

  /** Drops the frame and all that it holds, at once. */
  clear(): void {
    this.ready = new Promise((resolve) => {
      // A refresh that waits for the old frame must not wait for ever.
      this.onReady();
      this.onReady = resolve;
    });
    this.frame = el("iframe", { title: "The campaign’s pages" });
    this.frame.setAttribute("sandbox", "allow-scripts");
    this.frame.srcdoc = SHELL;
    this.sent.clear();
    fill(byId("frame"), this.frame);
    byId("stale").hidden = true;
  }

  async refresh(): Promise<void> {
    const { frame, next } = this;
    const note = byId("stale");
    try {
      const page = await this.engine.ask("page", { url: next?.url ?? this.url, gm: this.host.gm() });
      await this.ready;
      // The audience has changed meanwhile.
      if (frame !== this.frame) return;
      const news = Object.entries(page.files).filter(([path, bytes]) => !isSame(bytes, this.sent.get(path)));
      for (const [path, bytes] of news) this.sent.set(path, bytes);
      const message: ToFrame = {
        url: page.url,
        files: Object.fromEntries(news),
        hash: next?.hash ?? (page.url === this.url ? null : ""),
      };
      frame.contentWindow?.postMessage(message, "*");
      [this.url, note.hidden] = [page.url, true];
    } catch (error) {
      if (frame !== this.frame) return;
      const what = this.sent.size ? "This is the last good page." : "There is no page yet.";
      const show = button("Show me", () => this.host.showProblem());
      fill(note, el("p", {}, el("strong", {}, what), " ", ...withCode((error as Error).message)), show);
      note.hidden = false;
    }
    if (next === this.next) this.next = null;
  }

  private hear(message: FromFrame): void {
    if ("ready" in message) this.onReady();
    else if ("name" in message) this.host.named(String(message.name));
    else if ("search" in message) this.host.search(String(message.search));
    else this.follow(new URL(message.link));
  }

  private follow(link: URL): void {
    const path = decodeURIComponent(link.pathname);
    if (link.protocol !== "site:") notify("link", `That link leaves the campaign, so it is not followed here: ${path}`);
    else if (!this.host.leave(path.slice(1))) {
      this.next = { url: path.slice(1), hash: link.hash };
      this.host.changed();
    }
  }
}

function isSame(a: Bytes, b: Bytes | undefined): boolean {
  if (a.length !== b?.length) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length;
}
