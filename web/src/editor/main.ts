// The browser edition. A page holds one campaign, which its address names, so a reload comes back to it.

import { Engine } from "../engine/client";
import { byId, complain } from "./dom";
import { knownCampaigns, reopen } from "./opening";
import { packedEngine } from "./packed";
import { showStart } from "./start";
import { type Opening, openWorkbench } from "./workbench";

const engine = new Engine(packedEngine());
let opened = "";

function open(opening: Opening | undefined): void {
  if (!opening || opened) return;
  opened = `#${opening.kept.id}`;
  location.hash = opened;
  openWorkbench(engine, opening);
}

async function begin(): Promise<void> {
  const kept = (await knownCampaigns()).find(({ id }) => `#${id}` === location.hash);
  // A browser may want a click before it gives a folder again.
  const isAllowed = !kept?.folder || (await kept.folder.queryPermission({ mode: "readwrite" })) === "granted";
  if (kept && isAllowed) open(await reopen(kept));
}

addEventListener("hashchange", () => location.hash !== opened && location.reload());
begin()
  .catch(complain)
  .then(() => {
    byId("loading").remove();
    if (!opened) showStart(engine, open);
  });
