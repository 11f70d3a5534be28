// How a text looks and which keys it takes. Tab is not among them, so it always leads on.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { search, searchKeymap } from "@codemirror/search";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "toml-comment" },
  { tag: tags.string, class: "toml-string" },
  { tag: tags.number, class: "toml-number" },
  { tag: tags.atom, class: "toml-heading" },
  { tag: tags.propertyName, class: "toml-key" },
]);

/** The starts of the lines that Domesday has just written. */
export const markFresh = StateEffect.define<number[]>();

const fresh = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const lines = transaction.effects.find((effect) => effect.is(markFresh))?.value as number[] | undefined;
    if (!lines) return transaction.docChanged ? Decoration.none : marks;
    const mark = Decoration.line({ class: "fresh" });
    return Decoration.set(
      lines.map((start) => mark.range(start)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * CodeMirror 6.44 reads typing back from the page, and drops a line break at the edge of what it has drawn when lines
 * come or go that way, as in dictation. So such typing never reaches the page.
 */
const acrossLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || !`${data}${view.state.sliceDoc(from, to)}`.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function setup(path: string): Extension {
  return [
    lineNumbers(),
    highlightActiveLineGutter(),
    history(),
    search({ top: true }),
    fresh,
    acrossLines,
    EditorView.scrollMargins.of(() => ({ bottom: 40 })),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `The text of ${path}` }),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    /\.toml$/i.test(path) ? [StreamLanguage.define(toml), syntaxHighlighting(colours)] : [],
  ];
}
