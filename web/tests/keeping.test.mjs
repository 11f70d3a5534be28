// Nothing is lost: the browser edition's store, folders and bytes. See edition.mjs for how to run it.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { test } from "node:test";
import { EDITION } from "./chromium.mjs";
import {
  append,
  button,
  campaignFiles,
  download,
  KINGDOM,
  mainText,
  openZip,
  pick,
  preview,
  shows,
  unzip,
  visit,
} from "./edition.mjs";

async function greenmarch(t) {
  const page = await visit(t);
  await openZip(page, { "campaign.toml": KINGDOM });
  await shows(page.locator("#name"), "Greenmarch");
  await shows(page, "Saved in this browser only.");
  return page;
}

async function anotherTab(page, address = page.url()) {
  const other = await page.context().newPage();
  await other.goto(address);
  return other;
}

/** Runs in a page. From then on its database takes nothing, as when the store is full. */
function fillTheStore() {
  const { put } = IDBObjectStore.prototype;
  globalThis.isFull = true;
  IDBObjectStore.prototype.put = function (...given) {
    if (globalThis.isFull) throw new DOMException("full", "QuotaExceededError");
    return put.apply(this, given);
  };
}

/** Types, and reloads or closes before the database can be reached. */
const typeAndThen = (page, text, then) =>
  page.locator(".cm-content").evaluate(
    (content, [text, then]) => {
      IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) });
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      content.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      if (then === "reload") location.reload();
    },
    [text, then],
  );

test("the last key outlasts a reload and a closed tab, and the foot says when a download is out of date", async (t) => {
  const page = await greenmarch(t);
  await shows(page, "Download a copy to keep.");
  await append(page, "# one");
  await Promise.all([page.waitForEvent("load"), typeAndThen(page, " two", "reload")]);
  assert.equal(await mainText(page), `${KINGDOM}# one two`);
  await shows(page, "Saved in this browser only. Your last download is up to date.");

  await append(page, " three");
  await shows(page, "Your last download is out of date.");
  await typeAndThen(page, " four", "close");
  await page.close();
  const later = await anotherTab(page, EDITION);
  await button(later, /^Greenmarch/).click();
  await shows(later, "Your last download is out of date.");
  assert.deepEqual(await campaignFiles(later), { "campaign.toml": Buffer.from(`${KINGDOM}# one two three four`) });
});

test("two tabs follow each other, and where both have changed both texts are kept", async (t) => {
  const first = await greenmarch(t);
  const second = await anotherTab(first);
  await append(second, "# second");
  await shows(first, "# second");

  await first.evaluate(fillTheStore);
  await append(first, " and first");
  await shows(first, "Not saved");
  await append(second, " again");
  await shows(second, "Saved in");
  await first.evaluate("isFull = false");
  await shows(first, "was changed in another tab too");
  await button(first, "The other").click();
  await shows(first, "Saved in");
  await first.reload();
  assert.deepEqual(await campaignFiles(first), {
    "campaign.toml": Buffer.from(`${KINGDOM}# second again`),
    "campaign.toml.other.txt": Buffer.from(`${KINGDOM}# second and first`),
  });
});

test("a full store says so, and keeps even a new campaign through a reload", async (t) => {
  const page = await visit(t);
  await page.addInitScript(fillTheStore);
  await page.evaluate(fillTheStore);
  await openZip(page, { "campaign.toml": KINGDOM });
  await append(page, "# kept");
  await shows(page.locator("#status"), "Not saved: this browser’s store is full.");
  const { bytes } = await download(page, button(page, "Download it now"));
  assert.equal(unzip(bytes)["campaign.toml"].toString(), `${KINGDOM}# kept`);

  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  assert.deepEqual(asked, ["beforeunload"]);
  await shows(page, "# kept");
  await page.evaluate("isFull = false");
  await shows(page, "Saved in this browser only.");
  assert.equal(await page.evaluate("localStorage.length"), 0);
  assert.equal(await mainText(await anotherTab(page)), `${KINGDOM}# kept`);
});

test("after a crash of the engine the text is there, and the pages and problems go on", async (t) => {
  const page = await greenmarch(t);
  await append(page, 'story = "Before the fall."\n');
  await shows(preview(page), "Before the fall.");
  await page.workers()[0].evaluate(() => self.postMessage({ crash: "unreachable" }));
  await shows(page, "Your text is safe");
  await append(page, "treasury = 4321\n");
  await shows(preview(page), /4,?321/);
  await append(page, "tresury = 1\n");
  await shows(page.locator("#problems"), "tresury");
  assert.equal(await mainText(page), `${KINGDOM}story = "Before the fall."\ntreasury = 4321\ntresury = 1\n`);
});

test("files keep their bytes, and what a build left is passed over", async (t) => {
  const page = await visit(t);
  const windows = `\uFEFF${KINGDOM.replaceAll("\n", "\r\n")}# one Unix line\n`;
  const latin = Buffer.from("# Éloïse\r\n", "latin1");
  const skipped = { "realm/out/a.toml": "", "realm/out-gm/a.md": "", "realm/.git/config": "", "../up.toml": "" };
  await openZip(page, { "realm/campaign.toml": windows, "realm/old.toml": latin, ...skipped });
  await append(page, "# two\n# lines");
  await page.getByLabel("File", { exact: true }).selectOption("old.toml");
  await shows(page, "old.toml is not UTF-8 text");
  await button(page, "Files").click();
  await pick(page, "Add a picture", "ford.png", [137, 80, 78, 71, 0, 255]);
  await shows(page, "Added art/ford.png");
  const files = {
    "campaign.toml": Buffer.from(`${windows}# two\r\n# lines`),
    "old.toml": latin,
    "art/ford.png": Buffer.from([137, 80, 78, 71, 0, 255]),
  };
  assert.deepEqual(await campaignFiles(page), files);

  await button(page, "Convert it, and keep the original").click();
  await page.getByLabel("File", { exact: true }).selectOption("campaign.toml");
  await button(page, "Undo").click();
  assert.deepEqual(await campaignFiles(page), {
    ...files,
    "campaign.toml": Buffer.from(windows),
    "old.toml": Buffer.from("# Éloïse\r\n"),
    "old.toml.original.txt": latin,
  });
});

test("a real folder is written, its changes are noticed, and neither side's is lost", async (t) => {
  const server = http.createServer((_, response) => {
    response.setHeader("content-type", "text/html").end(fs.readFileSync(new URL(EDITION)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const page = await visit(t, { address: `http://127.0.0.1:${server.address().port}/` });
  // The browser's private file system has the same interface as a folder that the GM picks.
  const folder = () => {
    globalThis.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("realm", { create: true });
    const file = async (name) => (await showDirectoryPicker()).getFileHandle(name, { create: true });
    globalThis.read = async (name) => (await (await file(name)).getFile()).text();
    globalThis.write = async ([name, text]) =>
      new Blob([text]).stream().pipeTo(await (await file(name)).createWritable());
  };
  await page.addInitScript(folder);
  await page.evaluate(folder);
  const read = (name) => page.evaluate((name) => read(name), name);
  const write = (...given) => page.evaluate((given) => write(given), given);

  await write("campaign.toml", KINGDOM);
  await button(page, "Open a folder").click();
  await append(page, "# here\n");
  await shows(page, "Saved in the folder realm.");
  assert.equal(await read("campaign.toml"), `${KINGDOM}# here\n`);

  await write("campaign.toml", `${KINGDOM}story = "Written outside."\n`);
  await shows(preview(page), "Written outside.");

  // A tab that is out of sight does not look.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await write("campaign.toml", `${KINGDOM}# theirs\n`);
  await append(page, "# mine\n");
  await shows(page, "campaign.toml was changed outside too");
  await shows(page, "Saved in the folder realm.");
  const mine = `${KINGDOM}story = "Written outside."\n# mine\n`;
  assert.deepEqual(
    [await read("campaign.toml"), await read("campaign.toml.other.txt")],
    [mine, `${KINGDOM}# theirs\n`],
  );

  await append(page, "# last");
  await page.reload();
  await shows(page, "Saved in the folder realm.");
  assert.equal(await read("campaign.toml"), `${mine}# last`);
});
