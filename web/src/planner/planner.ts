// The planner, as both the players' site and the browser edition show it. Every figure and rule is the engine's.

import type { Change, Planner } from "../engine/api";
import type { Engine } from "../engine/client";
import { button, el, explain, fill, unseen } from "./dom";
import { differences, ledger, problemCount, problemNote, strip } from "./figures";
import type { Council } from "./offers";
import { Places } from "./places";
import { Sheet } from "./sheet";
import { checks, steps } from "./steps";
import { Tabs } from "./tabs";

export interface PlannerHost {
  engine: Engine;
  gm(): boolean;
  /** What the players are told in place of a draft, where drafts are the GM’s and not their own. */
  inPlaceOfDraft?: string;
  /** Writes the files, and tells the engine. */
  apply(changes: Change[]): Promise<void>;
  undo(): Promise<void>;
  canUndo(): boolean;
  /** The host's own buttons, shown with the plan. */
  actions?: HTMLElement;
}

/** Shows nothing until the first `refresh`. Call that whenever the files or the audience change from outside. */
export function mountPlanner(root: HTMLElement, host: PlannerHost): { refresh(): Promise<void> } {
  const council: Council = {
    offers: (at) => host.engine.ask("offers", { gm, at }),
    add: (entry) => act(added, async () => host.apply(await host.engine.ask("add", { entry }))),
  };
  const tabs = new Tabs(["Town", "Land", "Edicts", "Plan"], () => {
    sheet.close();
    drawPanel();
  });
  const sheet = new Sheet(council);
  const figures = el("dl", { class: "pl-strip", "aria-label": "The kingdom with this plan" });
  const limits = el("div", { class: "pl-ledger" });
  const aside = el("div", { class: "pl-aside", tabindex: -1 });
  const news = el("p", { role: "status" });
  const undoer = button({}, undo, "Undo");
  const body = el(
    "div",
    { class: "pl-body" },
    figures,
    limits,
    tabs.element,
    tabs.panel,
    aside,
    sheet.element,
    el("div", { class: "pl-bar" }, news, undoer),
  );

  let view: Planner | null = null;
  /** Whose edition `view` is. */
  let gm = host.gm();
  let places = new Places(tabs.panel, council, sheet);
  let asked = 0;
  /** A refresh that another overtakes ends with that one. */
  let latest: Promise<void>;
  let isActing = false;

  root.classList.add("planner");
  root.onkeydown = (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (event.key === "Escape" && !sheet.element.hidden) sheet.close();
    else if (isUndo && !(event.target instanceof HTMLInputElement)) undo();
    else return;
    event.preventDefault();
  };

  function undo(): void {
    if (host.canUndo()) act(undone, () => host.undo());
  }

  function remove(index: number): void {
    const label = view?.steps[index].label;
    const work = async () => host.apply(await host.engine.ask("remove", { gm, index }));
    act(() => `Removed: ${label}.`, work);
  }

  /** One change at a time, so that a double tap buys one House. */
  async function act(tell: (old: Planner, now: Planner) => string, work: () => Promise<void>): Promise<void> {
    if (isActing) return;
    isActing = true;
    body.classList.add("pl-busy");
    const old = view;
    try {
      await work();
      sheet.close();
      await refresh();
      if (old && view) fill(news, tell(old, view) + problemNote(view), unseen(` ${differences(old, view)}`));
    } catch (error) {
      sheet.close();
      fill(news, el("span", { class: "pl-bad" }, explain(error)));
    } finally {
      isActing = false;
      body.classList.remove("pl-busy");
    }
  }

  async function refresh(): Promise<void> {
    const mine = ++asked;
    if (gm !== host.gm()) {
      // Nothing of the GM's edition may stay on show in the players'.
      gm = host.gm();
      view = null;
      sheet.close();
      places = new Places(tabs.panel, council, sheet);
      for (const part of [root, news]) fill(part);
    }
    const shown = (month: Planner) => (month.is_draft && !gm && host.inPlaceOfDraft) || month;
    const answer = host.engine.ask("planner", { gm }).then(shown, explain);
    latest = answer.then((result) => (mine === asked ? draw(result) : latest));
    await latest;
  }

  function draw(result: Planner | string): void {
    if (typeof result === "string") {
      view = null;
      sheet.close();
      const failure = el("p", { class: "pl-problem", role: "alert" }, result);
      fill(root, el("div", { class: "pl-failure" }, failure, host.canUndo() && button({}, undo, "Undo"), host.actions));
      return;
    }
    const isSame = gist(result) === (view && gist(view));
    view = result;
    if (!body.isConnected) fill(root, body);
    fill(figures, ...strip(view));
    fill(limits, ...ledger(view));
    const isWrong = problemCount(view) > 0;
    const badge = el("span", { class: isWrong ? "pl-badge pl-wrong" : "pl-badge" }, `${view.steps.length || "!"}`);
    fill(tabs.tab("Plan"), "Plan ", (isWrong || view.steps.length > 0) && badge, isWrong && unseen(", with problems"));
    if (!isActing && !isSame) fill(news, `Planning ${view.month}.${problemNote(view)}`);
    // A disabled button would drop the focus.
    undoer.ariaDisabled = String(!host.canUndo());
    drawPanel();
    sheet.reload();
  }

  function drawPanel(): void {
    if (!view) return;
    body.dataset.tab = tabs.current;
    fill(aside, ...(tabs.current === "Plan" ? [] : steps(view, remove)), ...checks(view));
    if (tabs.current === "Town") places.town(view);
    else if (tabs.current === "Land") places.land(view);
    else if (tabs.current === "Edicts") places.edicts(view);
    else fill(tabs.panel, ...steps(view, remove), host.actions);
  }

  return { refresh };
}

const gist = ({ month, steps, problems }: Planner) => JSON.stringify([month, steps, problems]);
const undone = () => "Undone.";

function added(old: Planner, now: Planner): string {
  const times = (view: Planner, line: string) => view.steps.filter((step) => step.line === line).length;
  const step = now.steps.find(({ line }) => times(now, line) > times(old, line));
  return step ? `Added: ${step.label}.` : "The plan is changed.";
}
