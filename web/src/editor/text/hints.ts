// The language server's figures, shown in the text but not part of it.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { el } from "../dom";

export interface Hint {
  at: number;
  label: string;
  details: string;
}

class HintWidget extends WidgetType {
  constructor(readonly hint: Hint) {
    super();
  }

  eq({ hint }: HintWidget): boolean {
    return hint.label === this.hint.label && hint.details === this.hint.details;
  }

  toDOM(): HTMLElement {
    return el("span", { className: "hint", title: this.hint.details }, this.hint.label);
  }

  ignoreEvent(): boolean {
    return false;
  }
}

export const setHints = StateEffect.define<Hint[]>();

export const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, transaction) {
    const all = transaction.effects.find((effect) => effect.is(setHints))?.value as Hint[] | undefined;
    const widget = (hint: Hint) => Decoration.widget({ widget: new HintWidget(hint), side: 1 }).range(hint.at);
    return all ? Decoration.set(all.map(widget), true) : shown.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
