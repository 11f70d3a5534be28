// Where a campaign's files are kept: a real folder, or the browser's own store. Others may write to either.

import { createStore, delMany, get, getMany, keys, update, values } from "idb-keyval";
import type { Bytes } from "../../engine/api";
import { bytesOf, type FileMap, fingerprint, isSkipped, meter } from "../files";

export interface Place {
  read(): Promise<FileMap>;
  /** Writes or deletes a file, unless it finds another version than `base` there: then it gives that one. */
  replace(path: string, base: string, bytes: Bytes | undefined): Promise<Bytes | undefined>;
}

/** A campaign that this browser knows. */
export interface Kept {
  id: string;
  name: string;
  main: string;
  changed: number;
  /** The fingerprint of the last download. */
  downloaded?: string;
  /** Without one, the files are in the browser. */
  folder?: Folder;
}

/** Only Chromium has these, so TypeScript does not declare them. */
export interface Folder extends FileSystemDirectoryHandle {
  queryPermission(wanted: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission(wanted: { mode: "readwrite" }): Promise<PermissionState>;
}
declare global {
  var showDirectoryPicker: ((wanted: { mode: "readwrite" }) => Promise<Folder>) | undefined;
}

const shelf = createStore("domesday-campaigns", "campaigns");
const store = createStore("domesday-files", "files");

export const newId = () => Math.random().toString(36).slice(2, 12);
export const allKept = () => values<Kept>(shelf);
export const readKept = (id: string) => get<Kept>(id, shelf);

/** Leaves the rest as it is stored, since another tab may know better. */
export const writeKept = (kept: Kept, news: Partial<Kept>) =>
  update<Kept>(kept.id, (stored) => ({ ...(stored ?? kept), ...news }), shelf);

/** A real folder is only forgotten. */
export async function removeKept(id: string): Promise<void> {
  await delMany(await keysOf(id), store);
  await delMany([id], shelf);
}

export const placeOf = (kept: Kept) => (kept.folder ? inFolder(kept.folder) : inBrowser(kept.id));

const keysOf = async (id: string) => (await keys<string>(store)).filter((key) => key.startsWith(`${id}/`));

const rival = (found: Bytes | undefined, base: string, bytes: Bytes | undefined) =>
  [base, fingerprint(bytes)].includes(fingerprint(found)) ? undefined : found;

function inBrowser(id: string): Place {
  return {
    async read() {
      const all = await keysOf(id);
      const found = await getMany<Bytes | undefined>(all, store);
      return new Map(found.flatMap((bytes, at) => (bytes ? [[all[at].slice(id.length + 1), bytes]] : [])));
    },
    async replace(path, base, bytes) {
      let other: Bytes | undefined;
      const swap = (found: Bytes | undefined) => {
        other = rival(found, base, bytes);
        return other ?? bytes;
      };
      await update<Bytes | undefined>(`${id}/${path}`, swap, store);
      return other;
    },
  };
}

export function inFolder(top: FileSystemDirectoryHandle): Place {
  const seen = new Map<string, { stamp: string; bytes: Bytes }>();

  async function* walk(folder: FileSystemDirectoryHandle, prefix: string): AsyncGenerator<[string, File]> {
    for await (const entry of folder.values()) {
      const path = prefix + entry.name + (entry.kind === "directory" ? "/" : "");
      if (isSkipped(path)) continue;
      if (entry.kind === "directory") yield* walk(entry, path);
      else yield [path, await entry.getFile()];
    }
  }

  return {
    async read() {
      const [files, take] = [new Map<string, Bytes>(), meter()];
      for await (const [path, file] of walk(top, "")) {
        take(file.size);
        const [stamp, last] = [`${file.lastModified} ${file.size}`, seen.get(path)];
        const bytes = last?.stamp === stamp ? last.bytes : await bytesOf(file);
        seen.set(path, { stamp, bytes });
        files.set(path, bytes);
      }
      return files;
    },
    async replace(path, base, bytes) {
      const parts = path.split("/");
      const name = parts.pop() as string;
      let folder = top;
      for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });
      const handle = await folder.getFileHandle(name, { create: true });
      const found = await bytesOf(await handle.getFile());
      // An empty one has nothing to lose, and may be ours: a file is made before it is written.
      const other = found.length ? rival(found, base, bytes) : undefined;
      seen.delete(path);
      if (other) return other;
      if (!bytes) await folder.removeEntry(name);
      else if (fingerprint(found) !== fingerprint(bytes)) {
        // The browser writes beside the file, and puts that in its place on closing.
        const stream = await handle.createWritable();
        await stream.write(bytes);
        await stream.close();
      }
    },
  };
}
