// The planner's host on the players' site. The engine's one file is the players' copy, and then the plan.

import type { Change, Planner } from "../engine/api";
import type { Engine } from "../engine/client";
import { button, type Child, el, explain, fill } from "./dom";
import { EMPTY, fromFragment, isSameMonth, type Kept, type Month, Shelf, toFragment } from "./keeping";
import { mountPlanner, type PlannerHost } from "./planner";
import { sharing } from "./sharing";

const FILE = "campaign.toml";
const encode = (text: string) => new TextEncoder().encode(text);

/** A plan, and the ones that Undo goes back to. */
interface Draft {
  text: string;
  past: string[];
}

export class Desk implements PlannerHost {
  readonly actions: HTMLElement;
  private readonly notices = el("div", { class: "pl-notices", "aria-live": "polite", tabindex: -1 });
  private readonly now: Month;
  private readonly shelf: Shelf;
  private readonly sharing: ReturnType<typeof sharing>;
  private readonly planner: ReturnType<typeof mountPlanner>;
  private readonly own: Draft;
  /** A link's plan, which is on show in place of the player's own. Changes to it are kept in the address. */
  private visitor: (Draft & Month) | null = null;
  private refusal: { why: string; text: string } | null = null;
  private isStored = true;

  static async open(root: HTMLElement, engine: Engine, copy: string): Promise<void> {
    const head = `${copy}\n`;
    await engine.ask("open", { main: FILE, files: { [FILE]: encode(head + EMPTY) } });
    await new Desk(root, engine, head, await engine.ask("planner", { gm: false })).followAddress();
  }

  private constructor(
    root: HTMLElement,
    readonly engine: Engine,
    private readonly head: string,
    { kingdom, turn, month }: Planner,
  ) {
    this.now = { turn, month };
    this.shelf = new Shelf(kingdom);
    this.own = { text: this.shelf.read(this.now), past: [] };
    this.sharing = sharing({
      link: () => new URL(toFragment({ ...this.now, text: this.draft.text }), location.href).href,
      turn: () => `# ${`${kingdom}, ${month}`.replace(/\p{Cc}/gu, " ")}\n${this.draft.text}`,
      fileName: `plan-turn-${turn}.toml`,
      clear: () => this.replace(this.draft, EMPTY),
    });
    this.actions = this.sharing.element;
    const mount = el("div");
    fill(root, this.notices, mount);
    this.planner = mountPlanner(mount, this);

    addEventListener("hashchange", () => {
      // A jump within the page, such as "Skip to the page", must not take the plan out of the address.
      if (location.hash && !fromFragment(location.hash)) this.writeAddress();
      else this.followAddress();
    });
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.shelf.key(this.now)) return;
      revise(this.own, newValue ?? EMPTY);
      this.show();
    });
  }

  gm = () => false;
  canUndo = () => this.draft.past.length > 0;

  async apply(changes: Change[]): Promise<void> {
    for (const { old, text } of changes) {
      if (old !== this.head + this.draft.text) throw new Error("the plan changed meanwhile: choose again");
      if (!text.startsWith(this.head)) throw new Error("that would change more than this month’s plan");
      revise(this.draft, text.slice(this.head.length));
    }
    this.keep();
    await this.tell();
  }

  async undo(): Promise<void> {
    this.draft.text = this.draft.past.pop() ?? this.draft.text;
    this.keep();
    await this.tell();
  }

  private get draft(): Draft {
    return this.visitor ?? this.own;
  }

  private async followAddress(): Promise<void> {
    const fragment = location.hash;
    const link = fromFragment(fragment);
    let [visitor, refusal]: [typeof this.visitor, typeof this.refusal] = [null, null];
    if (link === "cut short") refusal = { why: "The link is cut short. Ask for it again.", text: "" };
    else if (link) {
      try {
        visitor = { ...link, text: await this.engine.ask("cleanPlan", { text: link.text }), past: [] };
      } catch (error) {
        refusal = { why: explain(error), text: link.text };
      }
    }
    if (fragment !== location.hash) return;
    [this.visitor, this.refusal] = [visitor, refusal];
    await this.show();
  }

  private replace(draft: Draft, text: string): void {
    revise(draft, text);
    this.keep();
    this.show();
  }

  private keep(): void {
    this.refusal = null;
    if (!this.visitor) this.isStored = this.shelf.write({ ...this.now, text: this.own.text });
    this.writeAddress();
  }

  /** The address holds whatever storage does not. */
  private writeAddress(): void {
    const unstored = this.isStored || this.own.text === EMPTY ? null : { ...this.now, text: this.own.text };
    const plan = this.visitor ?? unstored;
    history.replaceState(null, "", plan ? toFragment(plan) : location.href.split("#")[0]);
  }

  private async tell(): Promise<void> {
    this.sharing.reset();
    this.drawNotices();
    await this.engine.ask("write", { path: FILE, bytes: encode(this.head + this.draft.text) });
  }

  /** After a change that the planner did not ask for. It shows an engine's failure itself. */
  private async show(): Promise<void> {
    await this.tell().catch(() => {});
    await this.planner.refresh();
  }

  private drawNotices(): void {
    const others = this.visitor ? [] : this.shelf.all().filter((plan) => !isSameMonth(plan, this.now));
    const notices = [
      this.refusal &&
        notice(
          `This plan cannot be opened. ${this.refusal.why} Below is your own.`,
          this.refusal.text && el("details", {}, el("summary", {}, "Its text"), el("pre", {}, this.refusal.text)),
        ),
      this.visitor && this.visitorNotice(this.visitor),
      !this.isStored &&
        !this.visitor &&
        notice(
          "This browser will not store your plan, so it is kept in the page’s address. Bookmark it before you go.",
        ),
      ...others.map((plan) => this.otherMonthNotice(plan)),
    ];
    // A screen reader would read them again after every step.
    const words = notices.map((each) => (each ? each.textContent : "")).join("");
    if (words !== this.notices.textContent) fill(this.notices, ...notices);
  }

  private visitorNotice(made: Month): HTMLElement {
    const hasOwn = this.own.text !== EMPTY;
    const leave = (adopts: boolean) => {
      const { text } = this.draft;
      // Back returns to the link.
      history.pushState(null, "", location.href);
      this.visitor = null;
      this.replace(this.own, adopts ? text : this.own.text);
    };
    const what = isSameMonth(made, this.now)
      ? "This plan is from a link."
      : `This plan was made for ${made.month}. The figures are those of ${this.now.month}.`;
    return notice(
      hasOwn ? `${what} Your own is kept.` : what,
      button({}, () => leave(true), hasOwn ? "Replace mine with it" : "Make it mine"),
      button({}, () => leave(false), hasOwn ? "Back to mine" : "Put it away"),
    );
  }

  private otherMonthNotice(plan: Kept): HTMLElement {
    const discard = () => {
      this.shelf.write({ ...plan, text: EMPTY });
      this.drawNotices();
    };
    return notice(
      `You have a plan for ${plan.month}, and it is now ${this.now.month}.`,
      button({}, () => location.assign(toFragment(plan)), "Look at it"),
      button({}, discard, "Discard it"),
    );
  }
}

function revise(draft: Draft, text: string): void {
  if (text !== draft.text) draft.past.push(draft.text);
  draft.text = text;
}

const notice = (text: string, ...rest: Child[]) => el("div", { class: "pl-notice" }, el("p", {}, text), ...rest);
