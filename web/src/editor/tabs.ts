// The tabs. In a wide window the text has a side of its own, and no tab.

import { byId } from "./dom";

const TABS = ["text", "pages", "plan", "roll"] as const;
export type Tab = (typeof TABS)[number];

export class Tabs {
  private wanted: Tab = "text";
  /** The last that was not the text. */
  private beside: Tab = "pages";
  private readonly wide = matchMedia("(min-width: 56rem)");

  constructor(private readonly onShow: () => void) {
    for (const tab of TABS) {
      byId(`tab-${tab}`).onclick = () => this.show(tab);
      byId(`tab-${tab}`).onkeydown = ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const tabs = TABS.slice(Number(this.wide.matches));
        if (!step) return;
        this.show(tabs[(tabs.indexOf(tab) + step + tabs.length) % tabs.length]);
        byId(`tab-${this.current()}`).focus();
      };
    }
    this.wide.onchange = () => this.show(this.wanted);
    this.draw();
  }

  current(): Tab {
    return this.wide.matches ? this.beside : this.wanted;
  }

  show(tab: Tab): void {
    this.wanted = tab;
    if (tab !== "text") this.beside = tab;
    this.draw();
    this.onShow();
  }

  private draw(): void {
    for (const tab of TABS) {
      const isCurrent = tab === this.current();
      Object.assign(byId(`tab-${tab}`), { ariaSelected: String(isCurrent), tabIndex: isCurrent ? 0 : -1 });
      // Out of sight, but laid out, so that it keeps its scroll.
      byId(tab).inert = !isCurrent && !(tab === "text" && this.wide.matches);
    }
  }
}
