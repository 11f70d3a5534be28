// The engine's picture of a district or of the map, with a button laid over each lot or hex.

import type { Picture } from "../engine/api";
import { button, el, fill, keyed, svg } from "./dom";

/** The least width of a spot, in pixels, that a thumb can hit. */
const THUMB = 40;
const ZOOM_STEP = 1.5;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Board {
  private readonly image = el("div", { class: "pl-picture", role: "img" });
  /** An `<img>` could not use the page's font, to which the labels are fitted. */
  private readonly drawing = this.image.attachShadow({ mode: "open" });
  private readonly spots = svg("svg", { role: "group" });
  private readonly canvas = el("div", { class: "pl-canvas" }, this.image, this.spots);
  private readonly frame = el("div", { class: "pl-frame" }, this.canvas);
  private readonly caption = el("p", { "aria-hidden": true });
  private readonly smaller = button({ "aria-label": "Zoom out" }, () => this.zoomTo(this.zoom / ZOOM_STEP), "−");
  private readonly larger = button({ "aria-label": "Zoom in" }, () => this.zoomTo(this.zoom * ZOOM_STEP), "+");
  readonly element = el(
    "div",
    { class: "pl-board" },
    this.frame,
    el("div", { class: "pl-caption" }, this.caption, this.smaller, this.larger),
  );
  picture: Picture | null = null;
  private zoom = 1;
  private scrolled = { left: 0, top: 0 };
  private isFitted = false;
  /** The one spot that Tab stops at. */
  private current: string | undefined;

  constructor(
    private readonly noun: "lot" | "hex",
    choose: (spot: Picture["spots"][number]) => void,
  ) {
    const spotOf = (event: Event) => this.picture?.spots[this.paths().indexOf(event.target as SVGPathElement)];
    const press = (event: Event) => {
      const spot = spotOf(event);
      if (!spot) return;
      this.rest(spot.name);
      choose(spot);
    };
    const describe = (event: Event) => {
      this.caption.textContent = (event.target as Element).closest("path")?.getAttribute("aria-label") ?? this.hint();
    };
    this.canvas.onclick = press;
    this.canvas.onpointerover = describe;
    this.canvas.onpointerleave = describe;
    this.canvas.addEventListener("focusin", describe);
    this.canvas.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) this.move(event.target as SVGPathElement, ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") press(event);
      else return;
      event.preventDefault();
    };
    this.frame.onscroll = () => {
      this.scrolled = { left: this.frame.scrollLeft, top: this.frame.scrollTop };
    };
    // Nothing can be measured until the board is on the screen.
    new ResizeObserver(() => this.fit()).observe(this.frame);
  }

  /** `home` is the spot to start at. */
  show(picture: Picture, home?: string): void {
    if (picture.svg !== this.picture?.svg) {
      const drawn = new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement;
      drawn.setAttribute("style", "display: block; width: 100%; height: 100%; font-family: inherit; user-select: none");
      this.drawing.replaceChildren(drawn);
    }
    this.picture = picture;
    this.image.setAttribute("aria-label", picture.alt);
    this.element.style.setProperty("--shape", String(picture.width / picture.height));
    this.spots.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
    this.spots.setAttribute("aria-label", `Choose a ${this.noun} with the arrow keys and Enter`);
    const paths = picture.spots.map(({ name, about, outline }) => {
      const label = `${name}: ${about || "empty"}`;
      return svg("path", { d: outline, role: "button", tabindex: -1, "aria-label": label, "data-key": name });
    });
    this.caption.textContent = this.hint();
    fill(this.spots, ...paths);
    const names = picture.spots.map((spot) => spot.name);
    this.rest([this.current, home, names[0]].find((name) => name !== undefined && names.includes(name)));
  }

  /** A frame forgets how far it was scrolled when it leaves the page, even for a moment. */
  restoreScroll(): void {
    this.frame.scrollTo(this.scrolled);
  }

  mark(kind: "chosen" | "covered", names: string[]): void {
    for (const path of this.paths()) path.classList.toggle(`pl-${kind}`, names.includes(path.dataset.key ?? ""));
  }

  spot(name = this.current): HTMLElement | null {
    return keyed(this.spots, name ?? null);
  }

  private hint(): string {
    return this.noun === "lot" ? "Choose a lot to build on." : "Choose a hex to claim or improve.";
  }

  private paths(): SVGPathElement[] {
    return [...this.spots.querySelectorAll("path")];
  }

  private rest(name: string | undefined): void {
    this.current = name;
    for (const path of this.paths()) path.tabIndex = path.dataset.key === name ? 0 : -1;
  }

  /** Goes to the nearest spot that way, and prefers one straight ahead. */
  private move(from: SVGPathElement, [right, down]: [number, number]): void {
    const start = centre(from);
    const ahead = this.paths().flatMap((path) => {
      const { x, y } = centre(path);
      const along = (x - start.x) * right + (y - start.y) * down;
      const aside = Math.abs((x - start.x) * down + (y - start.y) * right);
      return along > start.width / 4 ? { path, distance: along + 1.5 * aside } : [];
    });
    const next = ahead.sort((a, b) => a.distance - b.distance)[0]?.path;
    if (!next) return;
    this.rest(next.dataset.key);
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private spotWidth(): number {
    return this.spot()?.getBoundingClientRect().width ?? 0;
  }

  private fit(): void {
    if (this.isFitted || this.spotWidth() === 0) return;
    this.isFitted = true;
    // A picture that nearly suits a thumb is better whole.
    const wanted = THUMB / this.spotWidth();
    requestAnimationFrame(() => this.zoomTo(wanted > 1.15 ? wanted : 1, this.spot()));
  }

  /** Keeps `middle`, or else whatever is there, in the middle of the frame. */
  private zoomTo(zoom: number, middle: Element | null = null): void {
    const [at, before] = [centre(middle ?? this.frame), this.canvas.getBoundingClientRect()];
    this.zoom = zoom < 1.05 ? 1 : zoom;
    this.element.style.setProperty("--zoom", String(this.zoom));
    this.element.classList.toggle("pl-zoomed", this.zoom > 1);
    const scale = this.canvas.offsetWidth / before.width;
    this.frame.scrollTo(
      (at.x - before.x) * scale - this.frame.clientWidth / 2,
      (at.y - before.y) * scale - this.frame.clientHeight / 2,
    );
    const pressed = [this.smaller, this.larger].find((each) => each === document.activeElement);
    this.smaller.disabled = this.zoom === 1;
    this.larger.disabled = this.zoom > 1 && this.spotWidth() > 3 * THUMB;
    if (pressed?.disabled) (pressed === this.smaller ? this.larger : this.smaller).focus();
  }
}

function centre(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}
