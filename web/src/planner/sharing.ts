// The buttons that pass a player's plan on.

import { button, el, fill } from "./dom";

export interface Shared {
  link(): string;
  turn(): string;
  fileName: string;
  clear(): void;
}

export function sharing(plan: Shared): { element: HTMLElement; reset(): void } {
  const outcome = el("p", { role: "status" });
  const shown = el("textarea", { readonly: "", rows: 5, hidden: "", "aria-label": "The text to copy" });

  async function copy(text: string, done: string): Promise<void> {
    shown.value = text;
    try {
      await navigator.clipboard.writeText(text);
      shown.hidden = true;
      fill(outcome, done);
    } catch {
      // A page served over plain HTTP, as at the table, has no clipboard.
      shown.hidden = false;
      shown.focus();
      shown.select();
      fill(outcome, "This browser lets the page copy nothing. Copy the text below.");
    }
  }

  function save(): void {
    el("a", { href: `data:application/toml,${encodeURIComponent(plan.turn())}`, download: plan.fileName }).click();
    fill(outcome, `Send ${plan.fileName} to your GM.`);
  }

  const reach = location.protocol === "file:" ? "It opens only where the site is in the same folder." : "";
  const element = el(
    "div",
    { class: "pl-sharing" },
    el(
      "div",
      {},
      button(
        { class: "pl-main" },
        () => copy(plan.turn(), "Copied. Paste it in a message to your GM."),
        "Copy for the GM",
      ),
      button({}, () => copy(plan.link(), `The link is copied. ${reach}`), "Copy a link"),
      button({}, save, "Save as a file"),
      button({}, plan.clear, "Start again"),
    ),
    outcome,
    shown,
  );
  return {
    element,
    reset() {
      shown.hidden = true;
      fill(outcome);
    },
  };
}
