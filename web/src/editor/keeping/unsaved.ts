// Text on its way to its place. Saving takes a moment, which a closing tab does not get; Web Storage takes none.

import { type Kept, newId } from "./place";

export interface Unsaved {
  /** Enough to list and open the campaign, if the store never took it. */
  kept: Pick<Kept, "id" | "name" | "main" | "changed">;
  path: string;
  text: string;
  /** The fingerprints of the versions that this text follows. */
  bases: string[];
}

const PREFIX = "domesday-unsaved/";
const TAB = newId();
/** The second has room of its own, and outlasts a reload but not the tab. */
const STORES = ["localStorage", "sessionStorage"] as const;
const keyOf = (id: string, path: string) => `${PREFIX}${id}/${TAB}/${path}`;

/** A store may be full, or forbidden by the browser's settings. */
function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Whether it will outlast the tab. */
export function noteUnsaved(unsaved: Unsaved): boolean {
  const [key, value] = [keyOf(unsaved.kept.id, unsaved.path), JSON.stringify(unsaved)];
  const isLasting = attempt(() => localStorage.setItem(key, value));
  attempt(() => (isLasting ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, value)));
  return isLasting;
}

function remove(key: string): void {
  for (const store of STORES) attempt(() => window[store].removeItem(key));
}

export const noteSaved = (id: string, path: string) => remove(keyOf(id, path));

/** Of every tab and campaign, the latest first. */
export function allUnsaved(): (Unsaved & { forget(): void })[] {
  const found = new Map<string, Unsaved>();
  for (const store of STORES) {
    attempt(() => {
      for (const [key, value] of Object.entries(window[store])) {
        if (key.startsWith(PREFIX)) found.set(key, JSON.parse(value));
      }
    });
  }
  const all = [...found].map(([key, unsaved]) => ({ ...unsaved, forget: () => remove(key) }));
  return all.sort((a, b) => b.kept.changed - a.kept.changed);
}

export const unsavedOf = (id: string) => allUnsaved().filter((unsaved) => unsaved.kept.id === id);
