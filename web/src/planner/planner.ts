// The planner, as both the players' site and the browser edition show it.

import type { Change } from "../engine/api";
import type { Engine } from "../engine/client";

export interface PlannerHost {
  engine: Engine;
  gm(): boolean;
  /** Writes the files, and tells the engine. */
  apply(changes: Change[]): Promise<void>;
  undo(): Promise<void>;
  canUndo(): boolean;
  /** The host's own buttons, shown with the plan. */
  actions?: HTMLElement;
}

/** Shows nothing until the first `refresh`. Call that whenever the files or the audience change from outside. */
export function mountPlanner(root: HTMLElement, host: PlannerHost): { refresh(): Promise<void> } {
  root.classList.add("planner");
  return {
    async refresh() {
      root.textContent = (await host.engine.ask("planner", { gm: host.gm() })).month;
    },
  };
}
