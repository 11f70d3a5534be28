// The offers for the chosen place: over the foot of a narrow planner, and beside the picture in a wide one.

import type { Target } from "../engine/api";
import type { Board } from "./board";
import { button, el, fill } from "./dom";
import { type Council, OfferList } from "./offers";

export interface Place {
  at: Target;
  title: string;
  about?: string;
  board?: Board;
  spot?: string;
  /** What gets the focus back. The planner may have been redrawn meanwhile. */
  opener(): HTMLElement | null;
}

export class Sheet {
  readonly element = el("section", { class: "pl-sheet", role: "dialog", tabindex: -1, hidden: "" });
  private shown: { place: Place; list: OfferList } | null = null;

  constructor(private readonly council: Council) {}

  open(place: Place): void {
    this.unmark();
    const list = new OfferList(this.council, place.at, place.board);
    this.shown = { place, list };
    const title = el("div", {}, el("h2", {}, place.title), place.about && el("p", {}, place.about));
    const close = button({ "aria-label": "Close" }, () => this.close(), "×");
    fill(this.element, el("header", {}, title, close), list.element);
    this.element.ariaLabel = place.title;
    this.element.hidden = false;
    this.element.focus({ preventScroll: true });
    this.mark();
    list.load().then(() => this.uncover());
  }

  /** After a change from outside. */
  async reload(): Promise<void> {
    this.mark();
    await this.shown?.list.load();
  }

  close(): void {
    if (this.element.contains(document.activeElement)) this.shown?.place.opener()?.focus({ preventScroll: true });
    this.unmark();
    this.shown = null;
    this.element.hidden = true;
    fill(this.element);
  }

  private mark(): void {
    const { board, spot } = this.shown?.place ?? {};
    if (spot) board?.mark("chosen", [spot]);
  }

  private unmark(): void {
    this.shown?.place.board?.mark("chosen", []);
    this.shown?.place.board?.mark("covered", []);
  }

  /** Scrolls the chosen spot out from under the sheet. Asking the spot itself would pan a zoomed picture too. */
  private uncover(): void {
    const { board, spot } = this.shown?.place ?? {};
    const box = board?.spot(spot)?.getBoundingClientRect();
    const sheet = this.element.getBoundingClientRect();
    if (!board || !box || sheet.left >= box.right || box.bottom + box.height <= sheet.top) return;
    const below = board.element.getBoundingClientRect().bottom - box.bottom;
    board.element.style.scrollMarginBottom = `${sheet.height + box.height - below}px`;
    board.element.scrollIntoView({ block: "end" });
  }
}
