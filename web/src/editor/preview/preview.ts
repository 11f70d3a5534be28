// The live pages. They may be a stranger's, so they are shown in a frame that has neither our origin nor a network.

import type { Engine } from "../../engine/client";
import { button, byId, el, fill, notify, withCode } from "../dom";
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
  private hasPage = false;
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
    this.hasPage = false;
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
      const message: ToFrame = { ...page, hash: next?.hash ?? (page.url === this.url ? null : "") };
      frame.contentWindow?.postMessage(message, "*");
      [this.url, this.hasPage, note.hidden] = [page.url, true, true];
    } catch (error) {
      if (frame !== this.frame) return;
      const what = this.hasPage ? "This is the last good page." : "There is no page yet.";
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
