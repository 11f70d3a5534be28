// The line to the language server, and the protocol's names for files and places.

import { LSPClient, type Transport } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import type { Position, Range } from "vscode-languageserver-types";
import type { Engine } from "../../engine/client";
import { el } from "../dom";

const ROOT = "file:///campaign/";
export const uriOf = (path: string) => ROOT + path.split("/").map(encodeURIComponent).join("/");
export const pathOf = (uri: string) => decodeURIComponent(uri.slice(ROOT.length));

/** A place beyond the end of its line, or of the text, means that end. */
export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export const spanOf = (doc: Text, { start, end }: Range) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });

export function positionOf(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

const FORMATTING = new Set("p br hr strong em code pre ul ol li table thead tbody tr th td h1 h2 h3 h4".split(" "));

/** Markdown's formatting without any attribute. A link becomes its words, and any other tag is shown as text. */
function sanitizeHTML(html: string): string {
  function copy(node: Node): (Node | string)[] {
    if (!(node instanceof Element)) return [node.textContent ?? ""];
    const children = [...node.childNodes].flatMap(copy);
    if (FORMATTING.has(node.localName)) return [el(node.localName as "p", {}, ...children)];
    return node.localName === "a" ? children : [node.outerHTML];
  }
  // What a template holds loads nothing and runs nothing.
  const { content } = el("template", { innerHTML: html });
  return el("div", {}, ...[...content.childNodes].flatMap(copy)).innerHTML;
}

export class Server {
  readonly client: LSPClient;
  private receive: (message: string) => void = () => {};

  constructor(
    private readonly engine: Engine,
    notifications: Record<string, (params: never) => void>,
  ) {
    this.client = new LSPClient({
      rootUri: ROOT,
      // An answer may wait behind a whole build.
      timeout: 120_000,
      sanitizeHTML,
      unhandledNotification: (_, method, params) => notifications[method]?.(params as never),
    });
  }

  /** At first, and again after a crash. */
  connect(): void {
    const transport: Transport = {
      send: (text) => this.send(JSON.parse(text)),
      subscribe: (handler) => {
        this.receive = handler;
      },
      unsubscribe: () => {},
    };
    if (this.client.connected) this.client.disconnect();
    this.client.connect(transport);
  }

  request<Result>(method: string, path: string, params: object = {}): Promise<Result | null> {
    this.client.sync();
    const all = { textDocument: { uri: uriOf(path) }, ...params };
    const answer = this.client.request<object, Result | null>(`textDocument/${method}`, all);
    return answer.catch(({ message }) => Promise.reject(new Error(message)));
  }

  async settle(): Promise<void> {
    this.deliver(await this.engine.ask("settle", {}));
  }

  private async send(message: { id?: number; method?: string }): Promise<void> {
    const failure = (error: Error) => [{ id: message.id, error: { code: -32603, message: error.message } }];
    const isRequest = message.id !== undefined && message.method;
    this.deliver(await this.engine.ask("lsp", { message }).catch((error) => (isRequest ? failure(error) : [])));
  }

  private deliver(messages: unknown[]): void {
    for (const message of messages) this.receive(JSON.stringify(message));
  }
}
