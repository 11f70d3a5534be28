// The kingdom's figures under the plan: the strip, the limits, and the words for a screen reader.

import type { Planner } from "../engine/api";
import { type Child, counted, el, number, signed, unseen } from "./dom";

type Figure = Planner["figures"][number];

const checkOf = (view: Planner, figure: Figure) => view.checks.find((check) => check.key === figure.key);
const inStrip = (view: Planner, figure: Figure) => figure.key === "treasury" || checkOf(view, figure) !== undefined;

function change(figure: Figure): Child {
  const by = figure.after - figure.before;
  return by !== 0 && el("span", { class: "pl-change" }, unseen(", changed by "), signed(by));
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
        el("dd", { class: "pl-odds" }, check ? check.odds : "BP to spend"),
      );
    });
}

/** The figures that the strip has no room for, and what the month still allows. */
export function ledger(view: Planner): Child[] {
  const others = view.figures
    .filter((figure) => !inStrip(view, figure))
    .map((figure) =>
      el("li", { "data-figure": figure.key }, `${figure.name} `, el("b", {}, number(figure.after)), change(figure)),
    );
  const limits = view.limits.map(({ name, left, most }) =>
    el("li", { class: left > 0 ? undefined : "pl-spent" }, `${name} `, el("b", {}, number(left)), ` of ${most}`),
  );
  return [
    el("ul", { "aria-label": "Other figures" }, ...others),
    limits.length > 0 &&
      el("ul", { class: "pl-limits" }, el("li", { class: "pl-label" }, `Left in ${view.month}`), ...limits),
  ];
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
    const odds = checkOf(view, figure)?.odds;
    return `${figure.name} ${number(figure.after)}, was ${number(was.after)}${odds ? `; ${odds}` : ""}.`;
  });
  for (const { name, left } of view.limits) {
    if (old.limits.find((other) => other.name === name)?.left !== left) said.push(`${name}: ${left} left.`);
  }
  return said.join(" ");
}
