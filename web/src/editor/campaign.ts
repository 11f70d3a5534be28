// The open campaign's files. Every change goes through here, and from here to the text, the engine and the store.

import type { Bytes } from "../engine/api";
import { encode, type FileMap, fingerprint } from "./files";

export class Campaign {
  /** Goes up at each change, so that a late answer can tell that it is late. */
  revision = 0;
  private readonly listeners: ((path: string) => void)[] = [];

  constructor(
    readonly main: string,
    readonly files: FileMap,
  ) {}

  onChange(listener: (path: string) => void): void {
    this.listeners.push(listener);
  }

  /** `undefined` deletes the file. */
  set(path: string, bytes: Bytes | undefined): void {
    if (bytes) this.files.set(path, bytes);
    else this.files.delete(path);
    this.revision++;
    for (const listener of this.listeners) listener(path);
  }

  /** The first of `name("")`, `name("-2")` and so on that no file has, in any capitals. */
  freePath(name: (suffix: string) => string): string {
    const taken = new Set([...this.files.keys()].map((path) => path.toLowerCase()));
    for (let number = 1; ; number++) {
      const path = name(number === 1 ? "" : `-${number}`);
      if (!taken.has(path.toLowerCase())) return path;
    }
  }

  fingerprint(): string {
    const all = [...this.files].map(([path, bytes]) => `${path} ${fingerprint(bytes)}`);
    return fingerprint(encode(all.sort().join("\n")));
  }
}
