// Times the browser edition on Bellwater, in headless Chromium: `npm run bench`, after `web/build`.

import type { Frame, Page } from "playwright-core";
import { EDITION, launch } from "./tests/chromium.mjs";

const [LOADS, KEYS] = [7, 15];

/** Runs in every frame, and notes by the system's clock when a key comes and when a new name has been painted. */
const WATCH = `
  globalThis.painted = {};
  addEventListener("keydown", (event) => (globalThis.keyAt = performance.timeOrigin + event.timeStamp), true);
  new MutationObserver(() => {
    const name = document.querySelector(".site-name")?.textContent;
    if (name) requestAnimationFrame(() => setTimeout(() => (painted[name] ??= performance.timeOrigin + performance.now())));
  }).observe(document, { childList: true, subtree: true });`;

async function paintedAt(page: Page, name: string): Promise<number> {
  const frame = (await (await page.waitForSelector("#frame iframe")).contentFrame()) as Frame;
  for (;;) {
    const at = await frame.evaluate<number | undefined>(`globalThis.painted?.[${JSON.stringify(name)}]`);
    if (at) return at;
    await page.waitForTimeout(100);
  }
}

function report(what: string, times: number[], target: number): void {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms (target ${target} ms)`);
}

const browser = await launch();
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
await context.addInitScript(WATCH);
let page = await context.newPage();
await page.goto(EDITION);
await page.getByRole("button", { name: /^Bellwater/ }).click();
await paintedAt(page, "Bellwater");

const loads = [];
while (loads.length < LOADS) {
  const address = page.url();
  await page.close();
  page = await context.newPage();
  await page.goto(address);
  loads.push((await paintedAt(page, "Bellwater")) - (await page.evaluate<number>("performance.timeOrigin")));
}
report("From a new tab to the text and the front page", loads, 2000);

let name = "Bellwater";
await page.locator(".cm-line", { hasText: 'name = "Bellwater"' }).click();
for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);

/** From the last of some keys to the page that shows them all. */
async function type(keys: string, pause: number): Promise<number> {
  await page.waitForTimeout(pause);
  await page.keyboard.type(keys, { delay: keys.length > 1 ? 120 : 0 });
  name += keys;
  return (await paintedAt(page, name)) - (await page.evaluate<number>("keyAt"));
}

const [single, bursts]: number[][] = [[], []];
// Pauses of several lengths, so that some keys come during the slow checks.
while (single.length < KEYS) single.push(await type("s", 100 * single.length));
report("From a key to the front page", single, 300);
while (bursts.length < LOADS) bursts.push(await type("abcde", 1000));
report("From the last of five quick keys", bursts, 300);
await browser.close();
