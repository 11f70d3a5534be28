// The open campaign's screen: joins the text, the pages, the planner and the buttons to the engine.

import { openSearchPanel, SearchQuery, setSearchQuery } from "@codemirror/search";
import type { Engine } from "../engine/client";
import { mountPlanner } from "../planner/planner";
import { Campaign } from "./campaign";
import { action, button, byId, complain, el, fill, notify, pickFiles } from "./dom";
import type { FileMap } from "./files";
import { addPlan, importSheet, SPREADSHEETS } from "./importing";
import { Keeper } from "./keeping/keeper";
import { type Kept, placeOf } from "./keeping/place";
import { showStatus } from "./keeping/status";
import { Outputs } from "./outputs";
import { Preview } from "./preview/preview";
import { Roller } from "./roll";
import { Tabs } from "./tabs";
import { mountFiles } from "./text/files";
import { Help } from "./text/help";

const MILLISECONDS_OF_A_PAUSE = 500;
/** What follows the text, the most urgent first. */
const PARTS = ["pages", "text", "plan"] as const;
type Part = (typeof PARTS)[number];

export interface Opening {
  kept: Kept;
  /** What its place holds. */
  stored: FileMap;
  /** Of a campaign that is new to this browser. */
  files?: FileMap;
  spreadsheet?: File;
}

export function openWorkbench(engine: Engine, { kept, stored, files, spreadsheet }: Opening): void {
  const campaign = new Campaign(kept.main, new Map(files ?? stored));
  const keeper = new Keeper(kept, placeOf(kept), campaign, stored);
  const gm = () => document.body.classList.contains("gm");
  byId("start").hidden = true;
  byId("workbench").hidden = false;

  // A failure to open or write shows in every later answer.
  engine.ask("open", { main: kept.main, files: Object.fromEntries(campaign.files) }).catch(() => {});
  campaign.onChange((path) => {
    engine.ask("write", { path, bytes: campaign.files.get(path) ?? null }).catch(() => {});
    want(...PARTS);
  });

  const tabs = new Tabs(() => want());
  const outputs = new Outputs(engine, campaign, keeper, gm);
  const help = new Help(engine, campaign, { showText: () => tabs.show("text"), roll: (turn) => roller.roll({ turn }) });
  const { texts } = help;
  const showProblem = () => help.goToFirstProblem();
  const roller: Roller = new Roller(engine, campaign, texts, { show: (tab) => tabs.show(tab), showProblem });
  const preview = new Preview(engine, {
    gm,
    changed: () => want("pages"),
    named(name) {
      if (name !== kept.name) keeper.note({ name });
      showName();
    },
    search,
    leave,
    showProblem,
  });
  let planner = newPlanner();

  /** A new one holds nothing of the last audience's. */
  function newPlanner() {
    const root = el("div");
    fill(byId("planner"), root);
    return mountPlanner(root, {
      engine,
      gm,
      inPlaceOfDraft: "The next month is a draft, which the players do not see. Choose GM to plan it.",
      async apply(changes) {
        texts.apply(changes);
        stale.delete("plan");
      },
      undo: async () => texts.undo(),
      canUndo: () => texts.canUndo(),
      actions: button("Roll with this plan", () => roller.roll({ council: false }), "primary"),
    });
  }

  const stale = new Set<Part>();
  const due = () => PARTS.find((part) => stale.has(part) && (part === "text" || part === tabs.current()));
  let [isRefreshing, pause] = [false, 0];

  /** One request at a time, each for the text as it is by then, so nothing stale waits in the engine's queue. */
  async function want(...parts: Part[]): Promise<void> {
    for (const part of parts) stale.add(part);
    if (isRefreshing) return;
    isRefreshing = true;
    clearTimeout(pause);
    await null;
    for (let part = due(); part; part = due()) {
      stale.delete(part);
      // Each shows its own failure, and a crash has a notice.
      await { pages: preview, text: help, plan: planner }[part].refresh().catch(() => {});
    }
    isRefreshing = false;
    pause = window.setTimeout(() => help.pause().catch(() => {}), MILLISECONDS_OF_A_PAUSE);
  }

  function showName(): void {
    byId("name").textContent = kept.name;
    document.title = `${gm() ? "[GM] " : ""}${kept.name} · Domesday`;
  }

  function search(words: string): void {
    tabs.show("text");
    const view = texts.view();
    if (!view) return;
    openSearchPanel(view);
    view.dispatch({ effects: setSearchQuery.of(new SearchQuery({ search: words })) });
    notify("site", "The pages are searched in the saved site. Here, you can find words in the text.");
  }

  function leave(url: string): boolean {
    if (url === "search.html") search("");
    else if (url === "downloads.html") outputs.offerHandouts().catch(complain);
    else if (/^planner(\.html$|\/)/.test(url)) tabs.show("plan");
    else if (url.endsWith(".pdf")) outputs.printLinked(url).catch(complain);
    else if (url.endsWith(".html")) return false;
    else notify("site", `${url} is part of the saved site.`, { "Save the site": () => outputs.saveSite() });
    return true;
  }

  for (const radio of document.querySelectorAll<HTMLInputElement>("[name=edition]")) {
    // A browser restores a form on a reload.
    radio.checked = radio.value === "players";
    radio.onchange = () => {
      document.body.classList.toggle("gm", radio.value === "gm");
      showName();
      preview.clear();
      planner = newPlanner();
      want("pages", "plan");
    };
  }

  engine.onRestart = (why) => {
    help.lose();
    const message = `Domesday’s engine stopped (${why}). Your text is safe, and it starts again when you type.`;
    notify("failure", message, { "Start it now": () => want(...PARTS) });
  };

  const showFile = mountFiles(campaign, texts, {
    "Add a player’s plan": () => addPlan(engine, texts),
    async "Import a spreadsheet"() {
      for (const file of await pickFiles({ accept: SPREADSHEETS })) await importSheet(engine, texts, file);
    },
  });
  texts.onShow = () => {
    showFile();
    want("text");
  };
  byId("outline").onclick = action(() => help.outline());
  byId("print").onclick = action(() => outputs.offerHandouts());
  byId("save-site").onclick = action(() => outputs.saveSite());
  byId("download").onclick = action(() => outputs.downloadCampaign());
  // The habit would save this page, and not the campaign.
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!kept.folder) outputs.downloadCampaign();
  });

  showStatus(keeper, campaign, () => outputs.downloadCampaign());
  showName();
  want("pages", "plan");
  texts.show(kept.main);
  if (spreadsheet) importSheet(engine, texts, spreadsheet).catch(complain);
}
