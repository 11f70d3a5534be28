// What bundle.ts packs into the page beside the program.

import { engineScript } from "../engine/script";
import { byId } from "./dom";

export interface Packed {
  planner: Record<string, string>;
  /** `zip` is in base 64. */
  examples: { name: string; about: string; zip: string }[];
  licences: string;
}

export const packed = (): Packed => JSON.parse(byId("packed").textContent);

export const packedEngine = () => byId("engine").textContent;

/** The site's `planner/` folder. */
export const plannerFiles = () => ({ ...packed().planner, "engine.js": engineScript(packedEngine()) });
