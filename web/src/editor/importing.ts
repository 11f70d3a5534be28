// Brings in a spreadsheet, with a report of what became of each part of it, or a player's plan.

import type { ImportReport } from "../engine/api";
import type { Engine } from "../engine/client";
import { button, type Child, counted, dialog, el, explain, field, fill, form, notify, withCode } from "./dom";
import { bytesOf } from "./files";
import type { Texts } from "./text/texts";

export const SPREADSHEETS = ".xlsx,.ods,.csv";

const HEADINGS = {
  unused: "Not used",
  assumed: "Please check",
  waived: "Against the rules, and let stand by an allow",
};

export async function importSheet(engine: Engine, texts: Texts, file: File, settlement?: string): Promise<void> {
  let [content, mayNeedSettlement]: [Child[], boolean] = [[], true];
  try {
    const { changes, report } = await engine.ask("import", { file: file.name, bytes: await bytesOf(file), settlement });
    texts.apply(changes);
    [content, mayNeedSettlement] = [told(report, changes.length > 0), report.notes.some((it) => it.kind === "unused")];
  } catch (error) {
    content = [el("p", {}, `Nothing was imported. ${explain(error)}`)];
  }
  const input = el("input", { required: true });
  const again = await dialog<string>(file.name, (close) => [
    ...content,
    mayNeedSettlement &&
      el(
        "details",
        {},
        el("summary", {}, "Does a grid or list not name its settlement?"),
        form("Import again", () => close(input.value), field("Its settlement", input)),
      ),
    Object.assign(button("Done", close, "primary"), { autofocus: true }),
  ]);
  if (again) await importSheet(engine, texts, file, again);
}

/** The plan is a stranger's text: the engine takes only the council's decisions from it. */
export async function addPlan(engine: Engine, texts: Texts): Promise<void> {
  const text = el("textarea", { required: true, rows: 8, spellcheck: false });
  const refusal = el("p", { className: "objection", role: "alert" });
  await dialog("Add a player’s plan", (close) => {
    async function add(): Promise<void> {
      try {
        texts.apply(await engine.ask("addPlan", { text: text.value }));
        close();
        notify("files", "The plan is now a draft, which shows in the GM’s edition. Rolling the month plays it.");
      } catch (error) {
        fill(refusal, ...withCode(explain(error)));
      }
    }
    return [form("Add it as a draft", add, field("The turn that they copied from the planner", text), refusal)];
  });
}

function told({ tables, added, already, notes }: ImportReport, hasChanged: boolean): Child[] {
  const counts = [
    counted(added.leaders, "leader"),
    counted(added.hexes, "hex", "hexes"),
    counted(added.settlements, "settlement"),
    counted(added.buildings, "building"),
    counted(added.armies, "army", "armies"),
  ].filter((text) => !text.startsWith("0 "));
  const what = new Intl.ListFormat("en-GB").format(counts) || "what settlements lacked";
  const list = (heading: string, rows: { sheet: string | null; cells: string; message: string }[]) =>
    rows.length > 0 &&
    el(
      "section",
      {},
      el("h3", {}, heading),
      el("dl", {}, ...rows.flatMap((row) => [el("dt", {}, place(row)), el("dd", {}, ...withCode(row.message))])),
    );
  const read = tables.map((table) => ({ ...table, message: table.holds }));
  const ofKind = (kind: string) => notes.filter((note) => note.kind === kind);
  return [
    el("p", {}, el("strong", {}, hasChanged ? `Added ${what}.` : "There is nothing to add.")),
    already > 0 && el("p", {}, `The campaign already had ${already} of the things in this file.`),
    list("Read", read),
    ...Object.entries(HEADINGS).map(([kind, heading]) => list(heading, ofKind(kind))),
  ];
}

const place = ({ sheet, cells }: { sheet: string | null; cells: string }) => (sheet ? `${sheet}, ${cells}` : cells);
