// F1 shows what the mouse would.

import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, hasHoverTooltips, keymap } from "@codemirror/view";

export function explainKey(connect: () => void): Extension {
  let isWanted = false;
  const ask = (view: EditorView): boolean => {
    connect();
    isWanted = true;
    activateHover(view, view.state.selection.main.head, 1, { until: (change) => Boolean(change.selection) });
    return true;
  };
  // CodeMirror drops the answer if problems or hints arrive before it.
  const askAgain = EditorView.updateListener.of(({ view, state, docChanged, selectionSet }) => {
    if (docChanged || selectionSet || hasHoverTooltips(state)) isWanted = false;
    if (isWanted) ask(view);
  });
  return [askAgain, keymap.of([{ key: "F1", preventDefault: true, run: ask }])];
}
