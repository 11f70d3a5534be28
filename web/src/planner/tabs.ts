// A row of tabs over one panel, with the keys that a screen reader's user expects of it.

import { button, el } from "./dom";

export class Tabs<Name extends string> {
  readonly element = el("div", { class: "pl-tabs", role: "tablist", "aria-label": "Planner" });
  readonly panel = el("div", { class: "pl-panel", role: "tabpanel", tabindex: -1 });
  current: Name;

  constructor(
    private readonly names: readonly Name[],
    onChange: () => void,
  ) {
    this.current = names[0];
    const choose = (name: Name) => {
      this.select(name);
      onChange();
    };
    this.element.append(...names.map((name) => button({ role: "tab" }, () => choose(name), name)));
    this.element.onkeydown = (event) => {
      const at = names.indexOf(this.current);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      choose(names[(to + names.length) % names.length]);
      this.tab(this.current).focus();
    };
    this.select(this.current);
  }

  tab(name: Name): HTMLElement {
    return this.element.children[this.names.indexOf(name)] as HTMLElement;
  }

  select(name: Name): void {
    this.current = name;
    this.panel.ariaLabel = name;
    for (const each of this.names) {
      this.tab(each).ariaSelected = String(each === name);
      this.tab(each).tabIndex = each === name ? 0 : -1;
    }
  }
}
