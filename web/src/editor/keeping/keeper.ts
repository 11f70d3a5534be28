// Keeps the open campaign and its place the same, whichever changes. Where both did, it keeps both versions.

import type { Bytes } from "../../engine/api";
import type { Campaign } from "../campaign";
import { notify } from "../dom";
import { ABSENT, decode, encode, type FileMap, fingerprint } from "../files";
import { type Kept, type Place, readKept, writeKept } from "./place";
import { noteSaved, noteUnsaved, unsavedOf } from "./unsaved";

const MILLISECONDS_BETWEEN_LOOKS = 1500;

export class Keeper {
  onStatus: () => void = () => {};
  /** Why the last save failed. */
  failure: Error | null = null;
  /** By path: the fingerprint of what the place held when it was last read or written. */
  private readonly bases = new Map<string, string>();
  /** What is being written just now. */
  private readonly sent = new Map<string, string>();
  /** Unsaved files that would go with the tab. */
  private readonly atRisk = new Set<string>();
  private news: Partial<Kept> | null = null;
  private isBusy = false;
  private wantsLook = false;

  /** `stored` is what the place holds. */
  constructor(
    readonly kept: Kept,
    private readonly place: Place,
    private readonly campaign: Campaign,
    stored: FileMap,
  ) {
    for (const [path, bytes] of stored) this.bases.set(path, fingerprint(bytes));
    campaign.onChange((path) => this.changed(path));
    for (const path of this.unsaved()) this.changed(path);
    this.recover();
    this.note({});

    const look = () => this.work(!document.hidden);
    for (const type of ["focus", "storage", "visibilitychange"]) addEventListener(type, look);
    // Another tab is heard through `storage`, but a folder tells nobody.
    setInterval(() => (kept.folder || this.failure) && look(), MILLISECONDS_BETWEEN_LOOKS);
    addEventListener("beforeunload", (event) => {
      if (this.atRisk.size || (this.failure && !this.isSaved())) event.preventDefault();
    });
  }

  isSaved(): boolean {
    return !this.unsaved().length;
  }

  note(news: Partial<Kept>): void {
    Object.assign(this.kept, news);
    this.news = { ...this.news, ...news };
    this.work(false);
  }

  private base(path: string): string {
    return this.bases.get(path) ?? ABSENT;
  }

  private differs(path: string): boolean {
    return fingerprint(this.campaign.files.get(path)) !== this.base(path);
  }

  private unsaved(): string[] {
    return [...new Set([...this.campaign.files.keys(), ...this.bases.keys()])].filter((path) => this.differs(path));
  }

  private changed(path: string): void {
    const [bytes, sent] = [this.campaign.files.get(path), this.sent.get(path)];
    if (this.differs(path) || sent) {
      const text = bytes ? decode(bytes) : null;
      const { id, name, main } = this.kept;
      const kept = { id, name, main, changed: Date.now() };
      const bases = sent ? [this.base(path), sent] : [this.base(path)];
      if (text === null) noteSaved(id, path);
      if (text !== null && noteUnsaved({ kept, path, text, bases })) this.atRisk.delete(path);
      else this.atRisk.add(path);
      this.note({ changed: kept.changed });
    } else this.settled(path);
    this.onStatus();
  }

  private settled(path: string): void {
    noteSaved(this.kept.id, path);
    this.atRisk.delete(path);
  }

  /** Takes up what a tab had not saved when it closed. */
  private recover(): void {
    for (const { path, text, bases, forget } of unsavedOf(this.kept.id)) {
      const [bytes, current] = [encode(text), this.campaign.files.get(path)];
      forget();
      if (fingerprint(bytes) === fingerprint(current)) continue;
      if (!current?.length || bases.includes(fingerprint(current))) this.campaign.set(path, bytes);
      else this.keepBoth(path, bytes, "has changed since a tab closed with unsaved text");
    }
  }

  /** One thing at a time, so that a look never takes our own write for another's. */
  private async work(wantsLook: boolean): Promise<void> {
    this.wantsLook ||= wantsLook;
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      // A change is told to everyone before any is saved.
      await null;
      while (this.news || this.wantsLook || !this.isSaved()) {
        for (const path of this.unsaved()) await this.save(path);
        this.failure = null;
        await this.saveNews();
        // Another program may be half way through a write. The next look will do.
        if (this.wantsLook) await this.look().catch(() => {});
      }
    } catch (error) {
      this.failure = error as Error;
    }
    this.isBusy = false;
    this.onStatus();
  }

  private async saveNews(): Promise<void> {
    const news = this.news;
    try {
      if (news) await writeKept(this.kept, news);
    } catch (error) {
      // A folder's files are safe, whether or not the browser can remember it.
      if (!this.kept.folder) throw error;
    }
    if (this.news === news) this.news = null;
  }

  private async save(path: string): Promise<void> {
    const bytes = this.campaign.files.get(path);
    this.sent.set(path, fingerprint(bytes));
    const other = await this.place.replace(path, this.base(path), bytes).finally(() => this.sent.delete(path));
    // The other version is stored under its new name before the next round writes over it.
    if (other && bytes) {
      const copy = this.keepBoth(path, other, `was changed ${this.kept.folder ? "outside" : "in another tab"} too`);
      await this.save(copy);
    }
    this.bases.set(path, fingerprint(other ?? bytes));
    if (other && !bytes) this.campaign.set(path, other);
    if (!this.differs(path)) this.settled(path);
  }

  private keepBoth(path: string, other: Bytes, what: string): string {
    const { campaign } = this;
    // Not `.toml`, or an `include` might read it.
    const name = (suffix: string) => `${path}.other${suffix}.txt`;
    const isCopy = ([at, bytes]: [string, Bytes]) =>
      at.startsWith(`${path}.other`) && fingerprint(bytes) === fingerprint(other);
    const copy = [...campaign.files].find(isCopy)?.[0] ?? campaign.freePath(name);
    campaign.set(copy, other);
    notify(copy, `${path} ${what}. Both are kept: the other version is ${copy}. Which should the campaign use?`, {
      "This one": () => {},
      "The other": () => {
        const mine = campaign.files.get(path);
        campaign.set(path, campaign.files.get(copy) ?? other);
        campaign.set(copy, mine);
      },
    });
    return copy;
  }

  private async look(): Promise<void> {
    this.wantsLook = false;
    const stored = await this.place.read();
    if (!stored.has(this.campaign.main)) {
      // The browser has cleared its store, so all is saved again. A folder may only have been moved.
      if (!this.kept.folder) this.bases.clear();
      this.news ??= this.kept.folder ? null : {};
      return;
    }
    for (const path of new Set([...stored.keys(), ...this.bases.keys()])) {
      const found = fingerprint(stored.get(path));
      // If both have changed, the save finds that out.
      if (found === this.base(path) || this.differs(path)) continue;
      this.bases.set(path, found);
      this.campaign.set(path, stored.get(path));
    }
    const downloaded = (await readKept(this.kept.id))?.downloaded;
    this.kept.downloaded = this.news?.downloaded ?? downloaded;
  }
}
