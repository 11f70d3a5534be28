// The language server's help in the text: problems, quick fixes, figures, the outline, definitions and renaming.

import { setDiagnostics } from "@codemirror/lint";
import { hoverTooltips, serverCompletion } from "@codemirror/lsp-client";
import type { ChangeSpec, Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-types";
import type { Engine } from "../../engine/client";
import type { Campaign } from "../campaign";
import { askText, choose, complain, notify } from "../dom";
import { explainKey } from "./explain";
import { hints, setHints } from "./hints";
import { isError, listProblems, messageOf, type Problem } from "./problems";
import { offsetOf, pathOf, positionOf, Server, spanOf, uriOf } from "./server";
import { Texts } from "./texts";

/** Of each file. A fix may have to play a month, and Ctrl+. asks for any other. */
const MOST_WITH_FIXES = 10;

export class Help {
  readonly texts: Texts;
  private readonly server: Server;
  private readonly problems = new Map<string, Problem[]>();
  /** The revision that each fix was made for. */
  private readonly fixedAt = new WeakMap<lsp.CodeAction, number>();
  private isConnected = false;
  private hasClosedChanged = false;

  constructor(
    engine: Engine,
    private readonly campaign: Campaign,
    private readonly host: { showText(): void; roll(turn?: number): unknown },
  ) {
    this.server = new Server(engine, { "textDocument/publishDiagnostics": this.published.bind(this) });
    this.texts = new Texts(campaign, (path) => this.extensions(path));
    campaign.onChange((path) => {
      this.hasClosedChanged ||= !this.texts.opened(path);
    });
    this.connect();
  }

  private connect(): void {
    if (this.isConnected) return;
    this.isConnected = true;
    this.problems.clear();
    this.server.connect();
  }

  /** The engine has crashed. */
  lose(): void {
    this.isConnected = false;
  }

  /** What follows each change. */
  async refresh(): Promise<void> {
    const { client } = this.server;
    this.connect();
    if (this.hasClosedChanged) client.notification("workspace/didChangeWatchedFiles", { changes: [] });
    this.hasClosedChanged = false;
    client.sync();
    const view = this.texts.view();
    // With a picture on show, this still waits for the server.
    if (!view) return void (await client.initializing);
    const { doc } = view.state;
    const range = { start: positionOf(doc, 0), end: positionOf(doc, doc.length) };
    const found = await this.server.request<lsp.InlayHint[]>("inlayHint", this.texts.shown, { range });
    const hint = ({ position, label, tooltip }: lsp.InlayHint) => ({
      at: offsetOf(doc, position),
      label: String(label),
      details: String(tooltip ?? ""),
    });
    if (view.state.doc === doc) view.dispatch({ effects: setHints.of((found ?? []).map(hint)) });
  }

  /** What waits for a pause in the typing. */
  async pause(): Promise<void> {
    const { revision } = this.campaign;
    if (this.isConnected) await this.findFixes();
    if (this.isConnected && revision === this.campaign.revision) await this.server.settle();
  }

  async outline(): Promise<void> {
    const path = this.texts.shown;
    this.connect();
    const symbols = await this.server.request<lsp.DocumentSymbol[]>("documentSymbol", path);
    const choices = (symbol: lsp.DocumentSymbol): [string, lsp.Position][] => [
      [[symbol.name, symbol.detail].filter(Boolean).join(" · "), symbol.selectionRange.start],
      ...(symbol.children ?? []).flatMap(choices),
    ];
    const all = (symbols ?? []).flatMap(choices);
    const position = await choose("Go to", all, all.length ? undefined : `${path} has no parts to list.`);
    if (position) this.go(path, position);
  }

  goToFirstProblem(): void {
    const [first] = this.all();
    if (first) this.go(first.path, first.diagnostic.range.start);
  }

  private all(): Problem[] {
    const rank = (problem: Problem) => Number(!isError(problem.diagnostic));
    return [...this.problems.values()].flat().sort((a, b) => rank(a) - rank(b));
  }

  private extensions(path: string): Extension {
    const key = (key: string, work: (view: EditorView, head: number) => unknown) => ({
      key,
      run: (view: EditorView) => {
        this.connect();
        Promise.resolve(work(view, view.state.selection.main.head)).catch(complain);
        return true;
      },
    });
    return [
      this.server.client.plugin(uriOf(path), "toml"),
      serverCompletion({ override: true }),
      hoverTooltips(),
      explainKey(() => this.connect()),
      hints,
      keymap.of([
        key("Mod-.", (view, head) => this.offerFixes(path, positionOf(view.state.doc, head))),
        key("F2", (view, head) => this.rename(path, view, positionOf(view.state.doc, head))),
        key("F12", (view, head) => this.define(path, positionOf(view.state.doc, head))),
      ]),
    ];
  }

  private published({ uri, version, diagnostics }: { uri: string; version?: number; diagnostics: lsp.Diagnostic[] }) {
    const path = pathOf(uri);
    const same = (diagnostic: lsp.Diagnostic) =>
      this.problems.get(path)?.find((old) => isSame(old.diagnostic, diagnostic));
    // The old fixes stand until the new come, so that the list does not jump.
    const problem = (diagnostic: lsp.Diagnostic) => ({ path, diagnostic, fixes: same(diagnostic)?.fixes ?? [] });
    this.problems.set(path, diagnostics.map(problem));
    this.list();
    const [view, file] = [this.texts.opened(path), this.server.client.workspace.getFile(uriOf(path))];
    if (!view || file?.doc !== view.state.doc || (version ?? file.version) !== file.version) return;
    const mark = (diagnostic: lsp.Diagnostic) => ({
      ...spanOf(view.state.doc, diagnostic.range),
      severity: isError(diagnostic) ? ("error" as const) : ("warning" as const),
      message: messageOf(diagnostic),
    });
    view.dispatch(setDiagnostics(view.state, diagnostics.map(mark)));
  }

  private list(): void {
    const go = ({ path, diagnostic }: Problem) => this.go(path, diagnostic.range.start);
    listProblems(this.all(), go, (fix) => this.fix(fix));
  }

  private go(path: string, position: lsp.Position): void {
    this.host.showText();
    const view = this.texts.show(path);
    if (!view) return;
    const anchor = offsetOf(view.state.doc, position);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
  }

  private async fixesIn(path: string, range: lsp.Range): Promise<lsp.CodeAction[]> {
    const { revision } = this.campaign;
    // The server answers only for an open file.
    this.texts.view(path);
    const context = { diagnostics: [], only: ["quickfix"] };
    const fixes = (await this.server.request<lsp.CodeAction[]>("codeAction", path, { range, context })) ?? [];
    for (const fix of fixes) this.fixedAt.set(fix, revision);
    return fixes;
  }

  private async findFixes(): Promise<void> {
    for (const [path, problems] of [...this.problems]) {
      const first = problems.toSorted((a, b) => lineOf(a) - lineOf(b)).slice(0, MOST_WITH_FIXES);
      if (!first.length || !this.campaign.files.has(path)) continue;
      const range = { start: first[0].diagnostic.range.start, end: first[first.length - 1].diagnostic.range.end };
      const fixes = await this.fixesIn(path, range);
      for (const problem of this.problems.get(path) ?? []) {
        problem.fixes = fixes.filter((fix) => fix.diagnostics?.some((it) => isSame(it, problem.diagnostic)));
      }
      this.list();
    }
  }

  private async offerFixes(path: string, at: lsp.Position): Promise<void> {
    const fixes = await this.fixesIn(path, { start: at, end: at });
    if (!fixes.length) return notify("help", "There is no quick fix for this line.");
    const choices = fixes.map((fix): [string, lsp.CodeAction] => [fix.title, fix]);
    const chosen = await choose("Quick fixes", choices);
    if (chosen) await this.fix(chosen);
  }

  private async fix(chosen: lsp.CodeAction): Promise<void> {
    // The Roll tab can ask what the server's own roll would leave open.
    if (chosen.command) return void (await this.host.roll(chosen.command.arguments?.[1]));
    this.connect();
    const isCurrent = (fix: lsp.CodeAction) => this.fixedAt.get(fix) === this.campaign.revision;
    const problem = this.all().find((problem) => problem.fixes.includes(chosen));
    const fixes = problem && !isCurrent(chosen) ? await this.fixesIn(problem.path, problem.diagnostic.range) : [chosen];
    const edit = fixes.find((fix) => fix.title === chosen.title && isCurrent(fix))?.edit;
    if (!edit) throw new Error("The text has changed since that fix was offered");
    this.edit(edit);
    this.texts.view()?.focus();
  }

  private edit(edit: lsp.WorkspaceEdit): void {
    const inFile = ([uri, edits]: [string, lsp.TextEdit[]]): [string, ChangeSpec] => {
      const doc = this.texts.view(pathOf(uri))?.state.doc;
      if (!doc) throw new Error(`${pathOf(uri)} cannot be changed here`);
      return [pathOf(uri), edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText }))];
    };
    this.texts.edit(Object.entries(edit.changes ?? {}).map(inFile));
  }

  /** The library's own takes one word for the name, and passes over files that are not open. */
  private async rename(path: string, view: EditorView, position: lsp.Position): Promise<void> {
    const range = await this.server.request<lsp.Range>("prepareRename", path, { position });
    if (!range) return notify("help", "Only a settlement, a leader or an army can be renamed.");
    const { from, to } = spanOf(view.state.doc, range);
    const newName = await askText("Rename everywhere", "New name", view.state.sliceDoc(from, to));
    if (!newName) return;
    // The server counts a closed file's byte-order mark as a column, and an editor has none.
    for (const other of this.campaign.files.keys()) if (/\.toml$/i.test(other)) this.texts.view(other);
    const { revision } = this.campaign;
    const edit = await this.server.request<lsp.WorkspaceEdit>("rename", path, { position, newName });
    if (revision !== this.campaign.revision) throw new Error("The text changed meanwhile, so nothing was renamed");
    if (edit) this.edit(edit);
  }

  private async define(path: string, position: lsp.Position): Promise<void> {
    const found = await this.server.request<lsp.Location>("definition", path, { position });
    if (found) this.go(pathOf(found.uri), found.range.start);
  }
}

const lineOf = (problem: Problem) => problem.diagnostic.range.start.line;

const isSame = (a: lsp.Diagnostic, b: lsp.Diagnostic) =>
  a.message === b.message &&
  a.range.start.line === b.range.start.line &&
  a.range.start.character === b.range.start.character;
