// The list of problems below the text, each with its quick fixes.

import type { CodeAction, Diagnostic } from "vscode-languageserver-types";
import { button, byId, counted, el, fill, withCode } from "../dom";

const MOST_LISTED = 100;

export interface Problem {
  path: string;
  diagnostic: Diagnostic;
  fixes: CodeAction[];
}

export const isError = (diagnostic: Diagnostic) => diagnostic.severity === 1;
export const messageOf = (diagnostic: Diagnostic) => diagnostic.message as string;

export function listProblems(all: Problem[], go: (problem: Problem) => void, fix: (fix: CodeAction) => unknown): void {
  const errors = all.filter((problem) => isError(problem.diagnostic)).length;
  const counts = [errors && counted(errors, "error"), all.length - errors && counted(all.length - errors, "warning")];
  byId("problems").className = errors ? "error" : all.length ? "warning" : "";
  byId("problem-count").textContent = counts.filter(Boolean).join(", ") || "No problems";
  byId("tab-text").dataset.errors = errors ? String(errors) : "";

  const row = (problem: Problem) => {
    const { path, diagnostic, fixes } = problem;
    const [message, ...help] = messageOf(diagnostic).split("\nhelp: ");
    const place = el("small", {}, `${path}:${diagnostic.range.start.line + 1}`);
    return el(
      "li",
      { className: isError(diagnostic) ? "error" : "warning" },
      button(
        [place, " ", ...withCode(message), ...help.map((line) => el("em", {}, ...withCode(line)))],
        () => go(problem),
        "problem",
      ),
      ...fixes.map((action) => button(withCode(action.title), () => fix(action), "fix")),
    );
  };
  const list = byId("problem-list");
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  const more = all.length > MOST_LISTED && el("li", {}, `and ${all.length - MOST_LISTED} more`);
  fill(list, ...all.slice(0, MOST_LISTED).map(row), more);
  buttons()[focused]?.focus();
}
