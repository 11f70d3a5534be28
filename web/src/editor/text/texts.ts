// An editor for each text file that has been shown or changed, each with its own undo.

import { isolateHistory, undo, undoDepth } from "@codemirror/commands";
import { Annotation, ChangeSet, type ChangeSpec, type Extension, type Text } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Change } from "../../engine/api";
import type { Campaign } from "../campaign";
import { byId, el } from "../dom";
import { decode, encode } from "../files";
import { difference, edited, plain } from "./endings";
import { markFresh, setup } from "./setup";

/** On a change that the campaign has already. */
const fromOutside = Annotation.define<boolean>();

export class Texts {
  shown: string;
  onShow: () => void = () => {};
  private height = 0;
  private readonly open = new Map<string, { view: EditorView; raw: string; box: HTMLElement }>();
  /** For each of Domesday's own changes, the editors as it left them. */
  private readonly applied: { view: EditorView; doc: Text; depth: number }[][] = [];

  constructor(
    private readonly campaign: Campaign,
    private readonly help: (path: string) => Extension,
  ) {
    this.shown = campaign.main;
    campaign.onChange((path) => this.follow(path));
    // The list of problems grows from below, and must not cover the line that is being written.
    new ResizeObserver(([{ contentRect }]) => this.keepCursor(contentRect.height)).observe(byId("texts"));
  }

  /** Without opening it. */
  opened(path: string): EditorView | undefined {
    return this.open.get(path)?.view;
  }

  /** `undefined` unless the file is UTF-8 text. */
  view(path = this.shown): EditorView | undefined {
    const raw = this.open.has(path) ? null : this.read(path);
    if (raw !== null) {
      const box = el("div", { hidden: path !== this.shown });
      const listener = EditorView.updateListener.of((update) => this.typed(path, update));
      const view = new EditorView({
        doc: plain(raw),
        extensions: [setup(path), this.help(path), listener],
        parent: box,
      });
      this.open.set(path, { view, raw, box });
      byId("texts").append(box);
    }
    return this.opened(path);
  }

  show(path: string): EditorView | undefined {
    this.shown = path;
    const view = this.view();
    for (const [other, { box }] of this.open) box.hidden = other !== path;
    this.onShow();
    return view;
  }

  /** Makes all of the engine's changes, or none if the text has moved on since it was asked. */
  apply(changes: Change[]): void {
    // A later change to a file is to the text that the earlier leaves.
    const files = new Map<string, { edits: ChangeSet; text: string }>();
    for (const { path, old, edits, text } of changes) {
      const earlier = files.get(path);
      const now = earlier?.text ?? (this.campaign.files.has(path) ? this.view(path)?.state.doc.toString() : "");
      if (now !== plain(old ?? "")) throw new Error(`${path} changed meanwhile, so nothing was written. Try again`);
      const at = (offset: number) => plain((old ?? "").slice(0, offset)).length;
      const specs = edits.map(({ from, to, insert }) => ({ from: at(from), to: at(to), insert: plain(insert) }));
      const made = ChangeSet.of(specs, now.length);
      files.set(path, { edits: earlier?.edits.compose(made) ?? made, text: plain(text) });
    }
    for (const path of files.keys()) if (!this.campaign.files.has(path)) this.campaign.set(path, encode(""));
    this.edit([...files].map(([path, { edits }]) => [path, edits]));
  }

  /** One step to undo in each file. The new lines are shown and marked, for the GM to learn from. */
  edit(edits: [path: string, changes: ChangeSpec][]): void {
    const step: (typeof this.applied)[number] = [];
    for (const [path, spec] of edits) {
      const view = this.view(path);
      const changes = view?.state.changes(spec);
      if (!view || !changes || changes.empty) continue;
      if (!edits.some(([path]) => path === this.shown)) this.show(path);
      const doc = changes.apply(view.state.doc);
      const lines: number[] = [];
      let end = 0;
      changes.iterChanges((_from, _to, from, _end, inserted) => {
        // The line endings around an insertion belong to its neighbours.
        const text = inserted.toString();
        const start = from + (text.trim() ? text.search(/\S/) : 0);
        end = from + text.trimEnd().length;
        for (let at = start; at <= end; at = doc.lineAt(at).to + 1) lines.push(doc.lineAt(at).from);
      });
      const effects = [markFresh.of(lines), EditorView.scrollIntoView(end, { yMargin: 120 })];
      view.dispatch({ changes, effects, selection: { anchor: end }, annotations: isolateHistory.of("full") });
      step.push({ view, doc, depth: undoDepth(view.state) });
    }
    if (step.length) this.applied.push(step);
  }

  /** Domesday's last change, unless something has been typed since. */
  private lastStep() {
    return this.applied.findLast((step) =>
      step.every(({ view, doc, depth }) => undoDepth(view.state) === depth && view.state.doc.eq(doc)),
    );
  }

  canUndo(): boolean {
    return Boolean(this.lastStep());
  }

  undo(): void {
    for (const { view } of this.lastStep() ?? []) undo(view);
  }

  private keepCursor(height: number): void {
    const view = this.opened(this.shown);
    const cursor =
      view &&
      view.documentTop + view.lineBlockAt(view.state.selection.main.head).top - view.dom.getBoundingClientRect().top;
    if (view && cursor && cursor > height - 40 && cursor < this.height) view.dispatch({ scrollIntoView: true });
    this.height = height;
  }

  private read(path: string): string | null {
    const bytes = this.campaign.files.get(path);
    return bytes ? decode(bytes) : null;
  }

  private typed(path: string, update: ViewUpdate): void {
    const file = this.open.get(path);
    if (!file || !update.docChanged || update.transactions.some((it) => it.annotation(fromOutside))) return;
    file.raw = edited(file.raw, update.changes, update.state.doc);
    this.campaign.set(path, encode(file.raw));
  }

  private follow(path: string): void {
    const file = this.open.get(path);
    const raw = file ? this.read(path) : null;
    if (file && raw === null) {
      file.view.destroy();
      file.box.remove();
      this.open.delete(path);
    } else if (file && raw !== null && raw !== file.raw) {
      file.raw = raw;
      const changes = difference(file.view.state.doc.toString(), plain(raw));
      file.view.dispatch({ changes, annotations: [fromOutside.of(true), isolateHistory.of("full")] });
    }
    if (path === this.shown && !this.open.has(path))
      this.show(this.campaign.files.has(path) ? path : this.campaign.main);
  }
}
