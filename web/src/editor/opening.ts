// The ways to a campaign's files. Each gives `undefined` if the GM thinks better of it.

import { notify, pickFiles } from "./dom";
import {
  baseName,
  bytesOf,
  download,
  encode,
  type FileMap,
  findMain,
  isWanted,
  meter,
  unzip,
  within,
  zip,
} from "./files";
import { allKept, inFolder, type Kept, newId, placeOf } from "./keeping/place";
import { allUnsaved, unsavedOf } from "./keeping/unsaved";
import type { Opening } from "./workbench";

/** The latest first, with those that a full store never took. */
export async function knownCampaigns(): Promise<Kept[]> {
  const unsaved = allUnsaved().map(({ kept }) => kept);
  const known = new Map(
    [...unsaved, ...(await allKept().catch(() => []))].map((kept): [string, Kept] => [kept.id, kept]),
  );
  return [...known.values()].sort((a, b) => b.changed - a.changed);
}

export async function reopen(kept: Kept): Promise<Opening> {
  const unsaved = unsavedOf(kept.id);
  const isWhole = (stored: FileMap) =>
    stored.has(kept.main) || (!kept.folder && unsaved.some((it) => it.path === kept.main));
  const stored: FileMap = await placeOf(kept)
    .read()
    .catch(() => new Map());
  if (isWhole(stored)) return { kept, stored };
  if (unsaved.length) {
    const rescue = () =>
      download("unsaved.zip", zip(unsaved.toReversed().map(({ path, text }) => [path, encode(text)])));
    notify("rescue", `Some text of ${kept.name} was never saved.`, { "Download it": rescue });
  }
  const place = kept.folder ? `the folder ${kept.folder.name}` : "this browser";
  throw new Error(`There is no ${kept.main} to be read in ${place}. Open the campaign’s folder or zip again`);
}

/** A copy of these files, to be kept in the browser. */
export async function copyOf(name: string, all: FileMap): Promise<Opening | undefined> {
  const path = await findMain(all);
  if (!path) return;
  const main = baseName(path);
  // Asks the browser not to clear its store when the disk runs low. A page on plain HTTP cannot ask.
  navigator.storage?.persist();
  const files = within(path.slice(0, -main.length), all);
  return { kept: { id: newId(), name, main, changed: Date.now() }, stored: new Map(), files };
}

export async function openFile(): Promise<Opening | undefined> {
  const [file] = await pickFiles({ accept: ".zip,.toml" });
  if (!file) return;
  meter()(file.size);
  const bytes = await bytesOf(file);
  const files = /\.toml$/i.test(file.name) ? new Map([[file.name, bytes]]) : unzip(file.name, bytes);
  return copyOf(file.name.replace(/\.\w+$/, ""), files);
}

export async function openFolder(): Promise<Opening | undefined> {
  if (!window.showDirectoryPicker) return copyFolder();
  const folder = await window.showDirectoryPicker({ mode: "readwrite" }).catch((error: Error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!folder) return;
  const stored = await inFolder(folder).read();
  const main = await findMain(stored);
  if (!main) return;
  if (main.includes("/")) throw new Error(`The campaign is ${main}. Choose the folder that holds that file`);
  for (const kept of await knownCampaigns()) {
    if (kept.main === main && (await kept.folder?.isSameEntry(folder))) return { kept: { ...kept, folder }, stored };
  }
  return { kept: { id: newId(), name: folder.name, main, changed: Date.now(), folder }, stored };
}

async function copyFolder(): Promise<Opening | undefined> {
  const picked = await pickFiles({ webkitdirectory: true });
  if (!picked.length) return;
  const [files, take]: [FileMap, (size: number) => void] = [new Map(), meter()];
  for (const file of picked) {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, "");
    if (!isWanted(path)) continue;
    take(file.size);
    files.set(path, await bytesOf(file));
  }
  const opening = await copyOf(picked[0].webkitRelativePath.split("/")[0], files);
  if (opening) notify("files", "This browser cannot write to a folder, so this is a copy. The folder will not change.");
  return opening;
}
