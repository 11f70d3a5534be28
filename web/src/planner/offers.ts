// What can be chosen at one place, with a filter, and what cannot, with the reasons.

import type { Entry, Offer, Offers, Picture, Target } from "../engine/api";
import type { Board } from "./board";
import { button, type Child, counted, el, explain, fill, number, sentence, signed, svg, unseen } from "./dom";

/** A shorter list is read faster than it is filtered. */
const WORTH_FILTERING = 8;

export interface Council {
  offers(at: Target): Promise<Offers>;
  add(entry: Entry): void;
}

type Refusal = Offers["refused"][number];

export class OfferList {
  private readonly filter = el("input", {
    type: "search",
    placeholder: "Filter by name or effect",
    "aria-label": "Filter by name or effect",
    autocomplete: "off",
    hidden: "",
  });
  private readonly count = el("p", { class: "pl-unseen", role: "status" });
  private readonly list = el("div");
  readonly element = el("div", { class: "pl-offers", tabindex: -1 }, this.filter, this.count, this.list);
  private found: Offers | null = null;
  private asked = 0;
  private showsRefused = false;

  /** `board` is where the ways to place a building are shown. */
  constructor(
    private readonly council: Council,
    private readonly at: Target,
    private readonly board?: Board,
  ) {
    fill(this.list, el("p", { class: "pl-quiet" }, "Working out the choices…"));
    this.filter.oninput = () => this.draw();
  }

  async load(): Promise<void> {
    const mine = ++this.asked;
    this.element.ariaBusy = "true";
    const answer = await this.council.offers(this.at).catch(explain);
    if (mine !== this.asked) return;
    this.element.ariaBusy = "false";
    this.found = typeof answer === "string" ? null : answer;
    if (typeof answer === "string") fill(this.list, el("p", { class: "pl-problem", role: "alert" }, answer));
    this.draw();
  }

  private draw(): void {
    if (!this.found) return;
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (...texts: (string | null)[]) =>
      words.every((word) => texts.join(" ").toLowerCase().includes(word));
    const offers = this.found.offers.filter(({ group, name, place, changes, notes }) =>
      matches(group, name, place, ...changes.map((change) => change.name), ...notes),
    );
    const refused = this.found.refused.filter(({ group, name, place }) => matches(group, name, place));
    this.filter.hidden = words.length === 0 && offers.length + refused.length < WORTH_FILTERING;
    this.count.textContent = `${counted(offers.length, "choice")}, and ${refused.length} not possible.`;

    const groups = groupBy(offers, (offer) => offer.group).flatMap((group) => {
      const rows = groupBy(group, (offer) => JSON.stringify({ ...offer, place: null, ways: null }));
      return [el("h3", {}, group[0].group), el("ul", {}, ...rows.map((alike) => this.offer(alike)))];
    });
    const nothing = words.length > 0 ? "Nothing that is possible now matches." : "Nothing is possible here now.";
    fill(
      this.list,
      ...groups,
      offers.length === 0 && el("p", { class: "pl-quiet" }, nothing),
      refused.length > 0 && this.refusals(refused, offers.length === 0 || words.length > 0),
    );
  }

  /** One row for offers that differ only in their place. */
  private offer(alike: Offer[]): HTMLElement {
    const [offer] = alike;
    const ways = alike.flatMap(({ place, ways }) =>
      ways.map((way) => ({ ...way, label: [this.elsewhere(place), ...way.lots].filter(Boolean).join(" ") })),
    );
    const changes = offer.changes.map(({ name, amount, is_good }) =>
      el("span", { class: is_good ? "pl-good" : "pl-bad" }, `${name} ${signed(amount)}`, unseen(", ")),
    );
    const notes = [...(offer.months > 1 ? [`takes ${offer.months} months`] : []), ...offer.notes];
    const choices = el("div", { class: "pl-ways", role: "group", "aria-label": `${offer.name}: where?` });
    const asks = ways.length > 1;
    const choose = () => {
      if (!asks) return this.council.add(ways[0].entry);
      const opens = row.ariaExpanded === "false";
      row.ariaExpanded = String(opens);
      fill(choices, ...(opens ? ways.map((way) => this.way(way)) : []));
      choices.scrollIntoView({ block: "nearest" });
      choices.querySelector("button")?.focus({ preventScroll: true });
    };
    const where = asks ? `${ways.length} ${alike.length > 1 ? "places" : "ways"}…` : ways[0].label;
    const row = button(
      { class: "pl-offer", "aria-expanded": asks ? false : undefined, "data-key": `${offer.name} ${offer.place}` },
      choose,
      ...heading(offer, this.at.kind === "lot" && where === this.at.lot ? null : where),
      changes.length > 0 && el("span", { class: "pl-effects" }, ...changes),
      notes.length > 0 && el("small", {}, notes.map(sentence).join(" ")),
    );
    if (!asks) this.preview(row, ways[0].lots);
    return el("li", {}, row, asks && choices);
  }

  private way({ lots, entry, label }: Offer["ways"][number] & { label: string }): HTMLElement {
    const picture = lots.length > 0 && this.board?.picture;
    const made = button({}, () => this.council.add(entry), picture && thumbnail(picture, lots), label);
    this.preview(made, lots);
    return made;
  }

  /** The list's own place goes without saying. */
  private elsewhere(place: string | null): string | null {
    const { at } = this;
    return ("hex" in at && at.hex === place) || ("settlement" in at && at.settlement === place) ? null : place;
  }

  private preview(control: HTMLElement, lots: string[]): void {
    control.onpointerenter = control.onfocus = () => this.board?.mark("covered", lots);
    control.onpointerleave = control.onblur = () => this.board?.mark("covered", []);
  }

  private refusals(refused: Refusal[], isWanted: boolean): HTMLElement {
    const rows = refused.map((refusal) =>
      el(
        "li",
        { class: "pl-refusal" },
        ...heading(refusal, this.elsewhere(refusal.place)),
        el("small", {}, refusal.reasons.map(sentence).join(" ")),
      ),
    );
    const summary = el("summary", { "data-key": "refused" }, `Not possible now (${refused.length})`);
    const details = el("details", {}, summary, el("ul", {}, ...rows));
    details.open = isWanted || this.showsRefused;
    summary.onclick = () => {
      this.showsRefused = !details.open;
      if (this.showsRefused)
        requestAnimationFrame(() => rows[Math.min(2, rows.length - 1)].scrollIntoView({ block: "nearest" }));
    };
    return details;
  }
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

function heading({ name, cost }: Offer | Refusal, place: string | null): Child[] {
  return [
    el("span", { class: "pl-name" }, el("b", {}, name), place && el("i", {}, ` ${place}`)),
    cost !== null && el("span", { class: "pl-price" }, cost === 0 ? " free " : ` ${number(cost)} BP `),
  ];
}

/** The district in small, since a finger cannot hover to see a way on the picture. */
function thumbnail(picture: Picture, lots: string[]): SVGElement {
  const paths = picture.spots.map(({ name, outline }) =>
    svg("path", { d: outline, class: lots.includes(name) ? "pl-covered" : undefined }),
  );
  return svg("svg", { viewBox: `0 0 ${picture.width} ${picture.height}`, "aria-hidden": true }, ...paths);
}
