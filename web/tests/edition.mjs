// What the tests of the browser edition share. They need `web/build`, and `cargo build --features planner`.
// DOMESDAY and CHROMIUM name the two programs, if they are not in target/debug and on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { EDITION, launch } from "./chromium.mjs";

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "domesday-"));

export const KINGDOM = `rules = "cities-and-kings"
allow = ["role-vacant", "cannot-afford"]

[kingdom]
name = "Greenmarch"
alignment = "NG"
motto = "By root and river"
secret = "The regent is a changeling."
`;

let browser;
before(async () => {
  browser = await launch();
});
after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true, force: true });
});

export function domesday(...words) {
  const program = process.env.DOMESDAY ?? path.join(import.meta.dirname, "../../target/debug/domesday");
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });
}

/** A browser with nothing stored. The test fails if a page throws, or asks for anything but itself. */
export async function visit(t, { address = EDITION, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  context.setDefaultTimeout(15_000);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => {
    const url = request.url().split("#")[0];
    if (url !== address && !/^(blob|data|site):/.test(url)) faults.push(`asked for ${url}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const preview = (page) => page.frameLocator("#frame iframe");
export const shows = (place, text) => place.getByText(text).first().waitFor();

export async function pick(page, name, file, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles({ name: file, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function openZip(page, files) {
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
  await pick(page, "Open a zip or a .toml file", "campaign.zip", zip);
  await page.locator("#workbench").waitFor();
}

export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path()) };
}

export const unzip = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, bytes]) => [name, Buffer.from(bytes)]));

export const campaignFiles = async (page) => unzip((await download(page, button(page, "Download the campaign"))).bytes);
export const mainText = async (page) => (await campaignFiles(page))["campaign.toml"].toString();

/** As one change, at the end of the text on show. */
export async function append(page, text) {
  await page.locator(".cm-content:visible").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}
