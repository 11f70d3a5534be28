// Files as bytes: which belong to a campaign, and how they come in and go out.

import { unzipSync, zipSync } from "fflate";
import type { Bytes } from "../engine/api";
import { choose, el } from "./dom";

/** By `/`-separated path. */
export type FileMap = Map<string, Bytes>;

export const encode = (text: string) => new TextEncoder().encode(text) as Bytes;

/** Keeps a byte-order mark. `null` unless it is UTF-8, since anything else would not be written back as it came. */
export function decode(bytes: Bytes): string | null {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

export const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());
export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const ABSENT = "absent";
const fingerprints = new WeakMap<Bytes, string>();

/** Tells versions of a file apart. The browser's own digests answer too late for a tab that is closing. */
export function fingerprint(bytes: Bytes | undefined): string {
  if (!bytes) return ABSENT;
  if (!fingerprints.has(bytes)) {
    let [low, high] = [1, 2];
    for (let at = 0; at < bytes.length; at++) {
      low = Math.imul(low ^ bytes[at], 0x01000193);
      high = Math.imul((high ^ (high >>> 15)) + bytes[at], 0x5bd1e995);
    }
    fingerprints.set(bytes, `${bytes.length} ${low} ${high}`);
  }
  return fingerprints.get(bytes) as string;
}

/** What a build or another program leaves in a campaign's folder. A folder's path ends in `/`. */
export const isSkipped = (path: string) => /^out(-gm)?\/|(^|\/)(\.[^/]*|__MACOSX)\/|\.crswap$/.test(path);

/** Whether a path stays inside the campaign's folder, on any system. */
export const isInside = (path: string) => path.split("/").every((part) => /^(?!\.\.?$)[^\\:]+$/.test(part));

/** Counts files before they are read, so that the wrong folder is refused and does not fill the memory. */
export function meter(): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    [files, bytes] = [files + 1, bytes + size];
    if (files > 2000 || bytes > 300e6) {
      throw new Error("That is more than 2,000 files or 300 MB. Give the campaign a folder of its own");
    }
  };
}

/** The campaign's own file, as near the top as there is one. `undefined` if the GM will not say which. */
export async function findMain(files: FileMap): Promise<string | undefined> {
  const depth = (path: string) => path.split("/").length;
  const isUsual = (path: string) => baseName(path).toLowerCase() === "campaign.toml";
  const all = [...files.keys()].filter((path) => /\.toml$/i.test(path)).sort();
  const usual = all.filter(isUsual);
  const pool = usual.length ? usual : all;
  const found = pool.filter((path) => depth(path) === Math.min(...pool.map(depth)));
  if (!found.length) throw new Error("There is no campaign there. Choose the folder or zip that holds campaign.toml");
  const choices = found.map((path): [string, string] => [path, path]);
  return found.length === 1 ? found[0] : choose("Which file is the campaign?", choices);
}

/** The files of one folder, by their paths from it. */
export function within(folder: string, files: FileMap): FileMap {
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  const moved = inside.map(([path, bytes]) => [path.slice(folder.length), bytes] as const);
  return new Map(moved.filter(([path]) => !isSkipped(path)));
}

/** Of a zip or a folder, whose campaign may be one folder down. Any other `out` there may be the GM's own. */
export const isWanted = (path: string) =>
  isInside(path) && !isSkipped(path) && !/^[^/]+\/out(-gm)?\/(html|md|pdf|rules)\//.test(path);

export function unzip(name: string, bytes: Bytes): FileMap {
  // Some of Windows' programs write backslashes.
  const plain = (path: string) => path.replaceAll("\\", "/").replace(/^\.\//, "");
  const take = meter();
  try {
    const files = unzipSync(bytes, {
      filter(file) {
        if (isWanted(plain(file.name))) take(file.originalSize);
        return isWanted(plain(file.name));
      },
    });
    return new Map(Object.entries(files).map(([path, bytes]) => [plain(path), bytes as Bytes]));
  } catch (error) {
    throw new Error(`${name} cannot be opened as a zip: ${(error as Error).message}`);
  }
}

export const zip = (files: Iterable<readonly [string, Bytes]>) => zipSync(Object.fromEntries(files)) as Bytes;

export function download(name: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
