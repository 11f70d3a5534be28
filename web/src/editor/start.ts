// The first screen: a new kingdom, an example, one's own files, or a campaign that this browser keeps.

import type { Engine } from "../engine/client";
import { action, button, byId, choose, complain, dialog, el, fill, pickFiles } from "./dom";
import { encode, unzip } from "./files";
import { SPREADSHEETS } from "./importing";
import { type Kept, removeKept } from "./keeping/place";
import { unsavedOf } from "./keeping/unsaved";
import { copyOf, knownCampaigns, openFile, openFolder, reopen } from "./opening";
import { packed } from "./packed";
import type { Opening } from "./workbench";

/** The starter's sample leaders and town would stand in the way of the spreadsheet's own. */
const bare = (name: string, rules: string) => `rules = ${JSON.stringify(rules)}

[kingdom]
name = ${JSON.stringify(name)}
alignment = "N"           # a spreadsheet does not give these: write in your own
start = "Pharast 4711"    # the next month that you will play
treasury = 0
unrest = 0
`;

export function showStart(engine: Engine, open: (opening: Opening | undefined) => void): void {
  const [name, rules] = [byId<HTMLInputElement>("new-name"), byId<HTMLSelectElement>("new-rules")];
  const single = (name: string, text: string) => copyOf(name, new Map([["campaign.toml", encode(text)]]));
  const listed = engine.ask("ruleSets", {}).then((sets) => {
    fill(rules, ...sets.map((set) => el("option", { value: set.id }, set.name)));
  }, complain);

  byId("new").onsubmit = action(async () => {
    await listed;
    open(await single(name.value, await engine.ask("starter", { name: name.value.trim(), rules: [rules.value] })));
  });
  byId("import").onclick = action(async () => {
    if (!name.reportValidity()) return;
    const [spreadsheet] = await pickFiles({ accept: SPREADSHEETS });
    await listed;
    const opening = spreadsheet && (await single(name.value, bare(name.value.trim(), rules.value)));
    if (opening) open({ ...opening, spreadsheet });
  });
  byId("open-folder").onclick = action(async () => open(await openFolder()));
  byId("open-file").onclick = action(async () => open(await openFile()));
  byId("folder-note").textContent = window.showDirectoryPicker
    ? "A folder is edited where it is. A zip or a single file is copied into this browser."
    : "It is copied into this browser. Chrome and Edge can edit a folder where it is.";

  const { examples, licences } = packed();
  const cards = examples.map(({ name, about, zip }) => {
    const files = () =>
      unzip(
        name,
        Uint8Array.from(atob(zip), (letter) => letter.charCodeAt(0)),
      );
    return button([el("strong", {}, name), " ", el("small", {}, about)], async () => open(await copyOf(name, files())));
  });
  fill(byId("examples"), ...cards);
  byId("licences").onclick = () => dialog("Licences", () => [el("pre", { tabIndex: 0 }, licences)]);

  async function list(): Promise<void> {
    const known = await knownCampaigns();
    byId("kept").hidden = !known.length;
    fill(byId("kept-list"), ...known.map(row));
  }

  function row(kept: Kept): HTMLElement {
    const when = new Date(kept.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const where = kept.folder ? `In the folder ${kept.folder.name}` : "In this browser";
    const resume = async () => {
      await kept.folder?.requestPermission({ mode: "readwrite" });
      open(await reopen(kept));
    };
    const removal = Object.assign(
      button("Remove", () => remove(kept), "quiet"),
      { ariaLabel: `Remove ${kept.name}` },
    );
    return el(
      "li",
      {},
      button([el("strong", {}, kept.name), " ", el("small", {}, `${where} · ${when}`)], resume),
      removal,
    );
  }

  async function remove(kept: Kept): Promise<void> {
    const about = kept.folder
      ? "It leaves this list. Its folder stays as it is."
      : "What you have not downloaded will be gone for good.";
    const choices: [string, boolean][] = [
      ["Keep it", false],
      ["Remove it", true],
    ];
    if (!(await choose(`Remove ${kept.name}?`, choices, about))) return;
    for (const unsaved of unsavedOf(kept.id)) unsaved.forget();
    await removeKept(kept.id);
    await list();
  }

  list().then(() => {
    byId("start").hidden = false;
  });
}
