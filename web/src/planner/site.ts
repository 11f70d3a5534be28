// The planner as a page of the players' site: loads the engine, and hands over to the player's desk.

import { Engine } from "../engine/client";
import { Desk } from "./desk";
import { el, explain, fill } from "./dom";

declare global {
  /** Set by engine.js. */
  var domesdayEngine: string;
}

function loadEngine(): Promise<Engine> {
  return new Promise((resolve, reject) => {
    const script = el("script", { src: "planner/engine.js" });
    script.onload = () => resolve(new Engine(globalThis.domesdayEngine));
    script.onerror = () => reject(new Error("planner/engine.js could not be loaded: reload the page to try again"));
    document.head.append(script);
  });
}

async function start(root: HTMLElement): Promise<void> {
  root.classList.add("planner");
  fill(root, el("p", { class: "pl-loading", role: "status" }, "Loading the planner…"));
  try {
    await Desk.open(root, await loadEngine(), root.dataset.campaign ?? "");
  } catch (error) {
    fill(root, el("p", { class: "pl-problem", role: "alert" }, `The planner cannot start. ${explain(error)}`));
  }
}

start(document.getElementById("planner") as HTMLElement);
