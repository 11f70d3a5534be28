// What the engine can be asked. `src/browser` answers. But for a `Picture`, a string from it is never markup.

export type Bytes = Uint8Array<ArrayBuffer>;
/** By `/`-separated path from the campaign's folder, or from the output folder. */
export type Files = Record<string, Bytes>;
type Nothing = Record<string, never>;

/** For each method, what it takes and what it gives. */
export interface Methods {
  /** Replaces all files. `main` is the campaign's own, at the top of the folder. */
  open: [{ main: string; files: Files }, null];
  /** `null` deletes the file. */
  write: [{ path: string; bytes: Bytes | null }, null];

  /** The rule sets that a kingdom can start with. */
  ruleSets: [Nothing, { id: string; name: string }[]];
  /** The text that `domesday init` writes. */
  starter: [{ name: string; rules: string[] }, string];
  /** As `domesday import`. */
  import: [{ file: string; bytes: Bytes; settlement?: string }, { changes: Change[]; report: ImportReport }];

  /** One message to the language server, and all that it sends back. A file's URI is `file:///campaign/PATH`. */
  lsp: [{ message: unknown }, unknown[]];
  /** For a pause in the typing: the slow checks, and the messages that they cause. */
  settle: [Nothing, unknown[]];

  /** One page of the site, by its address, without its sliders. An unknown one gives the front page. Fails if the campaign has errors. */
  page: [{ url: string; gm: boolean }, Page];
  /** The PDFs that a build makes. */
  handouts: [{ gm: boolean }, { path: string; title: string }[]];
  /** One of them. */
  print: [{ path: string; gm: boolean }, Bytes];
  /** As `domesday build`: paths start with `md/`, `html/` or `pdf/`. `planner` holds the site's `planner/` folder. */
  build: [{ gm: boolean; formats: ("md" | "html" | "pdf")[]; planner: Files }, Files];

  /** Rolls up to the next stop. Make its changes, and ask again with a `reply` to go on. `null`: the month is a draft. */
  roll: [RollRequest, Roll | null];

  /** The open month: the first turn that is unfinished or a draft, or else the month after the last. */
  planner: [{ gm: boolean }, Planner];
  /** What could be added to it at one place, and what could not. */
  offers: [{ gm: boolean; at: Target }, Offers];
  add: [{ entry: Entry }, Change[]];
  /** `index` is a position in `Planner.steps`, as it was for the same `gm`. */
  remove: [{ gm: boolean; index: number }, Change[]];
  /** A stranger's plan as a draft `[[turn]]`. Fails if it holds anything but the council's decisions. */
  cleanPlan: [{ text: string }, string];
  /** As `domesday plan`. */
  addPlan: [{ text: string }, Change[]];
}

/** The engine changes no file itself. */
export interface Change {
  path: string;
  /** The text that the edits are to; `null` if the file is to be made. */
  old: string | null;
  /** In order, counted in UTF-16 units of `old`, with its line endings as they are. */
  edits: { from: number; to: number; insert: string }[];
  /** The file's whole text afterwards. */
  text: string;
}

export interface ImportReport {
  tables: { holds: string; sheet: string | null; cells: string }[];
  added: { leaders: number; hexes: number; settlements: number; buildings: number; armies: number };
  already: number;
  notes: { kind: "unused" | "assumed" | "waived"; sheet: string | null; cells: string; message: string }[];
}

export interface Page {
  url: string;
  /** The page, at `url`, and all that it shows or loads. These are a stranger's: never give them our origin. */
  files: Files;
}

export interface RollRequest {
  /** Whether to stop for each die, so that the players roll their own. */
  ownDice: boolean;
  /** Whether to stop once for the council's decisions, before the month spends anything. */
  council: boolean;
  /** Whether a draft may be rolled, which publishes it. */
  playDraft?: boolean;
  /** The same seed gives the same dice. Keep it through the stops of one month. */
  seed: number;
  /** `Roll.turn`, to go on with that month. Without it the open month is rolled, or a new one begun. */
  turn?: number;
  /** To the last stop: a position in its choices, a typed answer, or a die (`null` has the engine roll it). */
  reply?: { choice: number } | { typed: string } | { die: number | null };
}

export interface Roll {
  changes: Change[];
  turn: number;
  month: string;
  /** The month from its start, as far as it has got. Empty if nothing was rolled or asked. */
  phases: { name: string; manor: string | null; lines: { depth: number; text: string }[] }[];
  balances: { treasury: number; unrest: number } | null;
  /** Why the reply was not taken. The same stop is then asked again. */
  objection: string | null;
  stop: Stop | null;
  /** Without a stop: the month is complete, or has an error to mend. */
  is_complete: boolean;
}

export interface Stop {
  question: string;
  /** After `decisions`, go on with `council: false` and no reply. */
  awaits: "key" | "dice" | "decisions";
  /** For `dice`, such as "1d20". */
  dice: { name: string; least: number; most: number } | null;
  /** None where the answer is typed. */
  choices: { label: string; write: string; assumed: boolean }[];
}

export interface Planner {
  kingdom: string;
  turn: number;
  month: string;
  is_draft: boolean;
  /** Treasury (what is left to spend), the three stats, Unrest and so on: without the plan, and with it. */
  figures: { key: string; name: string; before: number; after: number; more_is_good: boolean }[];
  /** `key` is that of a figure. `odds` reads "passes on 9 or more (60%)", and its `chance` is then 60. */
  checks: {
    key: string;
    name: string;
    modifier: number;
    target: string;
    odds: string;
    chance: number;
    chance_before: number;
  }[];
  limits: { name: string; left: number; most: number }[];
  /** The council's decisions so far. `line` is the TOML, and `problems` says why one is illegal. */
  steps: { label: string; line: string; problems: string[] }[];
  /** Errors of the month that belong to no step. */
  problems: string[];
  settlements: { name: string; districts: { name: string; picture: Picture }[] }[];
  /** `null` in a campaign without a map. */
  map: Picture | null;
  /** Each hex that has a label, whether or not there is a map. */
  hexes: { label: string; about: string; claimed: boolean }[];
  edicts: { name: string; level: string }[];
}

export interface Picture {
  /** Wholly the engine's drawing, with no picture of the GM's. */
  svg: string;
  alt: string;
  /** Of its `viewBox`, in whose units the outlines are. */
  width: number;
  height: number;
  /** What can be tapped: each lot or hex. `outline` is an SVG path, and `about` says what is there, if anything. */
  spots: { name: string; about: string; outline: string }[];
}

export type Target =
  /** `district` is a position in the settlement's districts. */
  | { kind: "lot"; settlement: string; district: number; lot: string }
  /** Everything that can be built there, each on a lot that suits it; also walls and further districts. */
  | { kind: "settlement"; settlement: string }
  | { kind: "hex"; hex: string }
  /** Claims, improvements and new settlements, in all hexes and in land that is kept as counts. */
  | { kind: "land" }
  | { kind: "edicts" }
  /** Armies and special edicts. */
  | { kind: "other" };

/** Hand it back as it came. */
export interface Entry {
  key: string;
  toml: string;
  manor: string | null;
}

export interface Offers {
  /** The best gain for its price first, within each group. */
  offers: Offer[];
  /** With what the Treasury cannot pay for. */
  refused: { group: string; name: string; place: string | null; cost: number | null; reasons: string[] }[];
}

export interface Offer {
  /** "Buildings", "Claims", "Improvements", "Edicts" and so on. */
  group: string;
  name: string;
  place: string | null;
  cost: number;
  months: number;
  changes: { name: string; amount: number; is_good: boolean }[];
  notes: string[];
  /** Never empty. A building of several lots may cover the tapped lot in several ways, each with its `lots`. */
  ways: { lots: string[]; entry: Entry }[];
}
