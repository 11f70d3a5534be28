// Between a file's own text and the editor's, which has no byte-order mark and one kind of line ending.

import type { ChangeSet, Text } from "@codemirror/state";

export const plain = (raw: string) => raw.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

function rawOffset(raw: string, offset: number): number {
  let at = offset + Number(raw.startsWith("\uFEFF"));
  for (const ending of raw.matchAll(/\r\n/g)) {
    if (ending.index >= at) break;
    at++;
  }
  return at;
}

/** Makes the editor's changes in the file's text. What they do not touch stays; new lines end as the first does. */
export function edited(raw: string, changes: ChangeSet, after: Text): string {
  const ending = raw.match(/\r\n?|\n/)?.[0] ?? "\n";
  let [text, done] = ["", 0];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    text += raw.slice(done, rawOffset(raw, from)) + inserted.sliceString(0, inserted.length, ending);
    done = rawOffset(raw, to);
  });
  text += raw.slice(done);
  // A lone CR that comes to stand before an LF would make one ending of two.
  return plain(text) === after.toString() ? text : after.sliceString(0, after.length, ending);
}

/** One edit that turns a text into another, and leaves their common start and end alone. */
export function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
