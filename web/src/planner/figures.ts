// The kingdom's figures under the plan: the strip, the limits, and the words for a screen reader.

import type { Planner } from "../engine/api";
import { type Child, counted, el, number, signed, unseen } from "./dom";

type Figure = Planner["figures"][number];

const checkOf = (view: Planner, figure: Figure) => view.checks.find((check) => check.key === figure.key);
const inStrip = (view: Planner, figure: Figure) => figure.key === "treasury" || checkOf(view, figure) !== undefined;

function change(figure: Figure): Child {
  const by = figure.after - figure.before;
  const kind = by > 0 === figure.more_is_good ? "pl-good" : "pl-bad";
  return by !== 0 && el("span", { class: `pl-change ${kind}` }, unseen(", changed by "), signed(by));
}

function odds({ chance, chance_before, odds }: Planner["checks"][number]): Child[] {
  const short = chance === chance_before ? `${chance}% to pass` : `${chance_before}% → ${chance}%`;
  return [el("span", { "aria-hidden": true, title: odds }, short), unseen(odds)];
}

export function strip(view: Planner): Child[] {
  return view.figures
    .filter((figure) => inStrip(view, figure))
    .map((figure) => {
      const check = checkOf(view, figure);
      return el(
        "div",
        { "data-figure": figure.key },
        el("dt", {}, figure.name),
        el("dd", {}, el("b", {}, number(figure.after)), change(figure)),
        el("dd", { class: "pl-odds" }, ...(check ? odds(check) : ["BP to spend"])),
      );
    });
}

/** The figures that the strip has no room for, and what the month still allows. */
export function ledger(view: Planner): Child[] {
  const others = view.figures
    .filter((figure) => !inStrip(view, figure))
    .map((figure) =>
      el("div", {}, el("dt", {}, figure.name), el("dd", {}, el("b", {}, number(figure.after)), change(figure))),
    );
  const limits = view.limits.map(({ name, left, most }) => {
    const count = el("b", { class: left > 0 ? undefined : "pl-bad" }, number(left));
    return el("div", {}, el("dt", {}, name), el("dd", {}, count, ` of ${most} left`));
  });
  return [el("dl", {}, ...others), limits.length > 0 && el("dl", {}, ...limits)];
}

export function problemCount(view: Planner): number {
  return view.problems.length + view.steps.filter((step) => step.problems.length > 0).length;
}

export function problemNote(view: Planner): string {
  const count = problemCount(view);
  return count > 0 ? ` The plan has ${counted(count, "problem")}.` : "";
}

/** What one step did, as sentences. */
export function differences(old: Planner, view: Planner): string {
  const said = view.figures.flatMap((figure) => {
    const was = old.figures.find((other) => other.key === figure.key);
    if (!was || was.after === figure.after) return [];
    const check = checkOf(view, figure);
    return `${figure.name} ${number(figure.after)}, was ${number(was.after)}${check ? `; ${check.odds}` : ""}.`;
  });
  for (const { name, left } of view.limits) {
    if (old.limits.find((other) => other.name === name)?.left !== left) said.push(`${name}: ${left} left.`);
  }
  return said.join(" ");
}
