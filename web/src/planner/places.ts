// The tabs in which things are chosen: town, land and edicts.

import type { Planner, Target } from "../engine/api";
import { Board } from "./board";
import { button, type Child, el, fill, keyed } from "./dom";
import { type Council, OfferList } from "./offers";
import type { Sheet } from "./sheet";

/** Keeps what a redrawing must not lose: the town on show, each picture's zoom, and each list's filter. */
export class Places {
  private readonly boards = new Map<string, Board>();
  private readonly lists = new Map<string, OfferList>();
  private district = "";

  constructor(
    private readonly panel: HTMLElement,
    private readonly council: Council,
    private readonly sheet: Sheet,
  ) {}

  town(view: Planner): void {
    const all = view.settlements.flatMap(({ name: settlement, districts }) =>
      (districts.length > 0 ? districts : [null]).map((district, index) => ({
        settlement,
        index,
        picture: district?.picture,
        name: districts.length > 1 ? `${settlement}: ${district?.name}` : settlement,
        key: `${index} ${settlement}`,
      })),
    );
    const shown = all.find(({ key }) => key === this.district) ?? all[0];
    if (!shown) {
      fill(this.panel, el("p", { class: "pl-quiet" }, "There is no settlement yet. Found one under Land."));
      return;
    }
    const { settlement, index, picture, name, key } = shown;
    const chooser = el("select", { "aria-label": "Settlement", "data-key": "settlement" });
    chooser.append(...all.map((each) => new Option(each.name, each.key, false, each === shown)));
    chooser.onchange = () => {
      this.district = chooser.value;
      this.sheet.close();
      this.town(view);
    };
    const title = all.length > 1 ? chooser : el("h2", {}, name);
    const whole: Target = { kind: "settlement", settlement };
    if (!picture) {
      fill(this.panel, tools(title), this.list(whole));
      return;
    }
    const board = this.board(key, "lot", (lot) => ({ kind: "lot", settlement, district: index, lot }));
    board.show(picture);
    fill(this.panel, tools(title, this.opener("Buildings and walls", whole, settlement)), board.element);
    board.restoreScroll();
  }

  land(view: Planner): void {
    const mapped = new Set(view.map?.spots.map((spot) => spot.name));
    const hexes = view.hexes
      .filter(({ label }) => !mapped.has(label))
      .map(({ label, about }) => {
        const opener = this.opener(label, { kind: "hex", hex: label }, `Hex ${label}`, about);
        fill(opener, el("b", {}, `${label} `), el("small", {}, about));
        return opener;
      });
    const unmapped = hexes.length > 0 && el("div", { class: "pl-hexes" }, el("h3", {}, "Hex by hex"), ...hexes);
    if (!view.map) {
      fill(this.panel, this.list({ kind: "land" }), unmapped);
      return;
    }
    const board = this.board("map", "hex", (hex) => ({ kind: "hex", hex }));
    const claimed = view.hexes.filter((hex) => hex.claimed);
    board.show(view.map, claimed[claimed.length >> 1]?.label);
    const all = this.opener("Claims and improvements", { kind: "land" }, "The land");
    fill(this.panel, tools(el("h2", {}, "The map"), all), board.element, unmapped);
    board.restoreScroll();
  }

  edicts(view: Planner): void {
    const levels = view.edicts.map(({ name, level }) => el("div", {}, el("dt", {}, name), el("dd", {}, level)));
    const other = "Armies and special edicts";
    fill(
      this.panel,
      tools(el("h2", {}, "In force"), this.opener(other, { kind: "other" }, other)),
      levels.length > 0 && el("dl", { class: "pl-levels" }, ...levels),
      this.list({ kind: "edicts" }),
    );
  }

  private board(key: string, noun: "lot" | "hex", target: (spot: string) => Target): Board {
    const board: Board =
      this.boards.get(key) ??
      new Board(noun, ({ name, about }) => {
        const title = `${noun === "lot" ? "Lot" : "Hex"} ${name}`;
        this.sheet.open({ at: target(name), title, about, board, spot: name, opener: () => board.spot(name) });
      });
    this.boards.set(key, board);
    return board;
  }

  private list(at: Target): HTMLElement {
    const key = JSON.stringify(at);
    const list = this.lists.get(key) ?? new OfferList(this.council, at);
    this.lists.set(key, list);
    list.load();
    return list.element;
  }

  private opener(label: string, at: Target, title: string, about?: string): HTMLElement {
    const key = `open ${label}`;
    const open = () => this.sheet.open({ at, title, about, opener: () => keyed(this.panel, key) });
    return button({ "data-key": key, "aria-haspopup": "dialog" }, open, `${label}…`);
  }
}

const tools = (...children: Child[]) => el("div", { class: "pl-tools" }, ...children);
