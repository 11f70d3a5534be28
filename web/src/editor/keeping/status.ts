// Says where the text is kept, and whether it is safe.

import type { Campaign } from "../campaign";
import { byId, notify, withdraw } from "../dom";
import type { Keeper } from "./keeper";

export function showStatus(keeper: Keeper, campaign: Campaign, download: () => void): void {
  const { kept } = keeper;
  const line = byId("status");
  let hasWarned = false;

  function status(): [text: string, level: string] {
    if (keeper.failure) return [`Not saved: ${reason(keeper.failure)}.`, "bad"];
    const saved = keeper.isSaved() ? "Saved" : "Saving";
    if (kept.folder) return [`${saved} in the folder ${kept.folder.name}.`, "good"];
    const where = `${saved} in this browser only.`;
    if (kept.downloaded === campaign.fingerprint()) return [`${where} Your last download is up to date.`, "good"];
    return [`${where} ${kept.downloaded ? "Your last download is out of date." : "Download a copy to keep."}`, "stale"];
  }

  function reason(failure: Error): string {
    const place = kept.folder ? "the folder" : "this browser’s store";
    if (failure.name !== "QuotaExceededError") return `${place} cannot be written`;
    return kept.folder ? "the disk is full" : `${place} is full`;
  }

  keeper.onStatus = () => {
    const [text, level] = status();
    Object.assign(line, { textContent: text, className: level });
    if (!keeper.failure) withdraw("unsaved");
    else if (!hasWarned) {
      const answers: Record<string, () => unknown> = { "Download it now": download };
      if (kept.folder) answers["Allow the folder again"] = () => kept.folder?.requestPermission({ mode: "readwrite" });
      notify("unsaved", `${text} Your text is still here, and Domesday keeps trying.`, answers);
    }
    hasWarned = Boolean(keeper.failure);
  };
  keeper.onStatus();
}
