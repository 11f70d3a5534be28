// The plan itself: its steps, their problems, and the checks that it leads to.

import type { Planner } from "../engine/api";
import { button, type Child, el, sentence, signed } from "./dom";

const problem = (text: string) => el("p", { class: "pl-problem" }, sentence(text));

export function steps(view: Planner, remove: (index: number) => void): Child[] {
  const rows = view.steps.map(({ label, line, problems }, index) =>
    el(
      "li",
      {},
      el("div", {}, el("b", {}, label), el("code", {}, line), ...problems.map(problem)),
      button({ "aria-label": `Remove ${label}`, "data-key": `remove ${index}` }, () => remove(index), "Remove"),
    ),
  );
  return [
    el("h2", {}, `The plan for ${view.month}`),
    ...view.problems.map(problem),
    rows.length > 0
      ? el("ol", { class: "pl-steps" }, ...rows)
      : el("p", { class: "pl-quiet" }, "Nothing is planned yet. Choose a lot, a hex or an edict."),
  ];
}

export function checks(view: Planner): Child[] {
  const rows = view.checks.map(({ name, modifier, target, odds }) =>
    el("li", {}, el("b", {}, `${name} ${signed(modifier)}`), ` · ${target}`, el("small", {}, sentence(odds))),
  );
  return rows.length > 0 ? [el("h2", {}, "The checks"), el("ul", { class: "pl-checks" }, ...rows)] : [];
}
