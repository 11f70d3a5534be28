// Drives the built website in headless Chromium.
//
//   npm ci --prefix tests/browser && cargo build && node --test tests/browser/site.test.mjs
//
// DOMESDAY and CHROMIUM name the two programs, if they are not in target/debug and on the PATH.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const domesday = process.env.DOMESDAY ?? path.join(repository, "target/debug/domesday");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "domesday-"));

const CAMPAIGN = `rules = "cities-and-kings"

[kingdom]
name = "Greenmarch"
alignment = "NG"
motto = "By root and river"
secret = "The regent is a changeling."

[[settlement]]
name = "Stagfall"
buildings = [{ type = "House", at = "A1" }]

[[chronicle]]
month = "Abadius 4711"
title = "The charter"
story = "Éloïse carried the charter over the ford."

[[chronicle]]
month = "Calistril 4711"
title = "The long frost"
story = "Wolves came down to the <b>mill</b>."
`;

const REALM = `rules = "ultimate-campaign"
allow = ["monthly-limit", "role-vacant", "must-lose-hex"]
kingdom = { name = "Greenmarch", alignment = "NG", start = "Pharast 4711", treasury = 100 }
map = {}
hexes.J11 = { terrain = "plains", claimed = true }
hexes.J12 = { terrain = "forest", has = "lair", name = "Owl’s Nest" }
settlement = [{ name = "Stagfall", hex = "J11" }]

[[turn]]
stability_roll = "pass"
claim = "J12"
build = { type = "Shrine", at = "C1", name = "Old Shrine", hidden = true }
events = []

[[turn]]
stability_roll = "pass"
build = { type = "House", at = "B5" }
events = []

[[turn]]
reveal = "Old Shrine"
`;

const PHONE = { width: 375, height: 740 };

let browser;

before(async () => {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file)),
    // Chromium will not start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true, force: true });
});

function campaignFile(text) {
  const file = path.join(fs.mkdtempSync(path.join(scratch, "campaign ")), "campaign.toml");
  fs.writeFileSync(file, text);
  return file;
}

/** Builds a campaign, and returns the `file:` address of its site's folder. */
function build(campaign, ...flags) {
  const out = fs.mkdtempSync(path.join(scratch, "built "));
  execFileSync(domesday, ["build", campaign, "--out", out, ...flags], { stdio: "pipe" });
  return `${pathToFileURL(path.join(out, "html")).href}/`;
}

async function serve(t, campaign, ...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(domesday, ["serve", campaign, ...port, "--format", "html", ...flags]);
  t.after(() => {
    server.kill();
    return once(server, "exit");
  });
  return addressOf(server);
}

async function addressOf(server) {
  for await (const line of readline.createInterface({ input: server.stdout })) {
    const address = line.match(/http:\S+/);
    if (address) return address[0];
  }
  assert.fail("the server gave no address");
}

/** Opens a page, and fails the test if it throws or asks for anything outside the site. */
async function open(t, site, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(
    (url) => !url.href.startsWith(site),
    (route) => {
      faults.push(route.request().url());
      return route.abort();
    },
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(`window.fontPixels = ${fontPixels}`);
  await page.goto(`${site}index.html`);
  return page;
}

/** Runs in the page: how large an element's text is on the screen. */
function fontPixels(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.()?.a ?? 1);
}

/** Searches from the bar of any page, and gives the best result's title. */
async function search(page, words) {
  await page.getByRole("searchbox", { name: "Search this site" }).fill(words);
  await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
  return page.locator("#results a").first().textContent();
}

const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();

test("the site can be walked from a file, without JavaScript", async (t) => {
  const page = await open(t, build(campaignFile(CAMPAIGN)), { javaScriptEnabled: false });
  const bar = page.getByRole("navigation", { name: "Site" });
  await bar.getByRole("link", { name: "Chronicle" }).click();
  await page.getByRole("link", { name: "The charter" }).first().click();
  await heading(page, "The charter");
  await page.locator("a[rel=next]").click();
  await heading(page, "The long frost");
  await page.locator("a[rel=prev]").click();
  await heading(page, "The charter");
  await bar.getByRole("link", { name: "Settlements" }).click();
  await page.getByRole("link", { name: "Stagfall" }).first().click();
  await heading(page, "Stagfall");
  const pdf = new URL(await page.getByRole("link", { name: "PDF" }).getAttribute("href"), page.url());
  assert.equal(fs.readFileSync(pdf).subarray(0, 5).toString(), "%PDF-");
});

test("search works from a file, ignores accents, and knows no secret", async (t) => {
  const page = await open(t, build(campaignFile(CAMPAIGN)));
  await page.getByRole("searchbox").fill("eloise FORD");
  await page.keyboard.press("Enter");
  await page.locator("#results mark", { hasText: "Éloïse" }).first().waitFor();
  await page.locator("#results").getByRole("link", { name: "The charter" }).click();
  await heading(page, "The charter");

  await page.goBack();
  await page.locator("#query").fill("wolves");
  assert.match(await page.locator("#results").textContent(), /<b>mill<\/b>/);
  await page.locator("#query").fill("changeling");
  assert.equal(await page.getByRole("status").textContent(), "No page has that.");
});

test("search folds letters and punctuation, ranks the month first, and lands on the match", async (t) => {
  const filler = "The winter wore on.\n\n".repeat(60);
  const story = `"""Bjørn, Łucja and Ælfric met.\n\n${filler}They drank on Oleg’s Straße."""`;
  const site = build(campaignFile(CAMPAIGN.replace('"Wolves came down to the <b>mill</b>."', story)));
  const page = await open(t, site, { viewport: PHONE });
  for (const words of ["bjorn lucja aelfric", "olegs, strasse!"]) {
    assert.equal(await search(page, words), "Calistril 4711: The long frost", words);
  }
  await page.locator("#results a").first().click();
  await page.waitForFunction(() => scrollY > 1000);
});

test("a player finds when the House on B5 was built, and what is in hex J12", async (t) => {
  const site = build(campaignFile(REALM));
  const plain = await open(t, site, { viewport: PHONE, javaScriptEnabled: false });
  await plain.goto(`${site}settlements/stagfall.html`);
  await plain.locator('svg a[href="#lot-1-b5"]').click();
  assert.match(await plain.locator("tr:target").textContent(), /House built in Gozran 4711/);
  await plain.goto(`${site}index.html`);
  await plain.locator('svg a[href="map.html#hex-j12"]').click();
  assert.match(await plain.locator("tr:target").textContent(), /Owl’s Nest.*Forest, lair.*Claimed in Pharast 4711/);

  const page = await open(t, site, { viewport: PHONE, hasTouch: true });
  assert.equal(await search(page, "When was the House on B5 built?"), "Lot B5 · Stagfall");
  assert.equal(await search(page, "what is in hex J12"), "Hex J12 · The land");
  await page.goto(`${site}map.html`);
  await page.locator('svg a[href="#hex-j12"]').tap();
  await page.locator(".told").getByRole("link", { name: "Pharast 4711" }).tap();
  await heading(page, "Pharast 4711");
});

test("a picture zooms and pans, and its slider shows what the players knew in each month", async (t) => {
  const site = build(campaignFile(REALM));
  const page = await open(t, site, { viewport: PHONE });
  await page.goto(`${site}settlements/stagfall.html`);
  const shown = async (step, month) => {
    await page.getByRole("slider").fill(step);
    await page.locator(".month", { hasText: month }).waitFor();
    return (await page.locator("figure text:visible").allTextContents()).filter((text) => /House|Shrine/.test(text));
  };
  assert.deepEqual(await shown("0", "At the start"), []);
  assert.deepEqual(await shown("1", "Gozran 4711"), ["House"]);
  assert.deepEqual(await shown("2", "Desnus 4711"), ["Old Shrine", "Shrine", "House"]);
  const house = page.locator("figure text:visible", { hasText: "House" });
  await house.scrollIntoViewIfNeeded();
  const label = await house.boundingBox();
  await page.mouse.click(label.x + label.width / 2, label.y + label.height / 2);
  await page.locator(".told", { hasText: "Gozran 4711" }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator(".month", { hasText: "Today" }).waitFor();

  const zoom = page.getByRole("button", { name: "Zoom in" });
  for (const _ of [1, 2, 3, 4]) await zoom.click();
  const heights = await page.locator("figure text:visible").evaluateAll((all) => all.map(fontPixels));
  assert.ok(Math.min(...heights) >= 11);
  const frame = page.locator(".frame");
  const [box, before] = [await frame.boundingBox(), await frame.evaluate((it) => it.scrollLeft)];
  await page.mouse.move(box.x + 200, box.y + 200);
  await page.mouse.down();
  await page.mouse.move(box.x + 100, box.y + 200, { steps: 4 });
  await page.mouse.up();
  assert.ok((await frame.evaluate((it) => it.scrollLeft)) > before + 50);
  assert.equal(await page.locator(".told").textContent(), "");
});

test("the browser's zoom enlarges the map", async (t) => {
  const site = build(campaignFile(REALM));
  const widths = [];
  for (const zoom of [1, 1.5, 2]) {
    const page = await open(t, site, { viewport: { width: Math.round(1280 / zoom), height: Math.round(800 / zoom) } });
    await page.goto(`${site}map.html`);
    widths.push((await page.locator(".frame").boundingBox()).width * zoom);
  }
  assert.ok(widths[1] > widths[0] * 1.2 && widths[2] > widths[1] * 1.1, String(widths));
});

/** Runs in the page: what a phone would show cut, too small or covered. */
function faultsOnAPhone() {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
  for (const table of all(".table-scroll").filter((it) => it.scrollWidth > it.clientWidth + 1)) {
    faults.push(`cut table: ${table.textContent.slice(0, 60)}`);
  }
  const cannotGrow = (it) => !it.closest("figure")?.querySelector(".controls") && !it.closest(".arms, title");
  for (const text of all("main *").filter((it) => it.firstChild?.nodeValue?.trim() && cannotGrow(it))) {
    if (fontPixels(text) < 11) faults.push(`small text: ${text.textContent}`);
  }
  for (const picture of all(".frame > svg").filter((it) => /^(Map|Plan) of/.test(it.firstChild.textContent))) {
    // A text's box is much taller than its letters.
    const boxes = all("text:not([transform])", picture).map((text) => {
      const { x, width } = text.getBBox();
      const [base, size] = ["y", "font-size"].map((name) => Number(text.getAttribute(name)));
      return { text: text.textContent, left: x + 0.3, right: x + width - 0.3, top: base - 0.66 * size, base };
    });
    for (const [at, a] of boxes.entries()) {
      const over = boxes
        .slice(at + 1)
        .find((b) => a.left < b.right && b.left < a.right && a.top < b.base && b.top < a.base);
      if (over) faults.push(`${over.text} covers ${a.text}`);
    }
  }
  return faults;
}

test("on a phone, no page of an example has a cut table, a covered label or text that stays too small", async (t) => {
  const examples = path.join(repository, "campaigns");
  const faults = [];
  for (const example of fs.readdirSync(examples, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const site = build(path.join(examples, example.name), "--format", "html");
    const page = await open(t, site, { viewport: PHONE });
    for (const file of fs.readdirSync(new URL(site), { recursive: true }).filter((name) => name.endsWith(".html"))) {
      await page.goto(site + file);
      await page.evaluate(() => document.fonts.ready);
      faults.push(...(await page.evaluate(faultsOnAPhone)).map((fault) => `${example.name}/${file}: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);
});

test("the players' page reloads on save, and only says that it is out of date", async (t) => {
  const file = campaignFile(CAMPAIGN);
  const page = await open(t, await serve(t, file));
  await page.getByText("By root and river").waitFor();

  fs.writeFileSync(file, CAMPAIGN.replace('"House"', '"Hidden Vault"'));
  await page.getByRole("alert").getByText("out of date").waitFor();
  await page.getByText("By root and river").waitFor();
  assert.doesNotMatch(await page.content(), /Hidden Vault/);

  fs.writeFileSync(file, CAMPAIGN.replace("By root and river", "Ever upstream"));
  await page.getByText("Ever upstream").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the GM's page shows the errors, even before a first build", async (t) => {
  const file = campaignFile(CAMPAIGN.replace('"House"', '"Hoose"'));
  const page = await open(t, await serve(t, file, "--gm"));
  await page.getByRole("alert").getByText("Hoose").waitFor();

  fs.writeFileSync(file, CAMPAIGN);
  await page.getByText("not for the players").first().waitFor();
});

test("the players' page does not reload into the GM's edition on the same port", async (t) => {
  const file = campaignFile(CAMPAIGN);
  const players = spawn(domesday, ["serve", file, "--port", "0", "--format", "html"]);
  t.after(() => players.kill());
  const site = await addressOf(players);
  const page = await open(t, site);
  players.kill();
  await once(players, "exit");

  await serve(t, file, "--gm", "--port", new URL(site).port);
  // A second refusal shows that the page outlived the first.
  for (const _ of [1, 2]) await page.waitForResponse((response) => response.status() === 404);
  assert.doesNotMatch(await page.content(), /not for the players/);
});

test("printing leaves no page fewer than three rows of a table", async (t) => {
  const rows = Array.from({ length: 12 }, (_, row) => `| Wolf ${row} | ${row} |`).join("\\n");
  const site = build(
    campaignFile(CAMPAIGN.replace("Wolves came", `A tally:\\n\\n| Who | Sheep |\\n|-|-|\\n${rows}\\n\\nWolves came`)),
  );
  const page = await open(t, site);
  await page.goto(`${site}chronicle/entry-002.html`);
  await page.emulateMedia({ media: "print" });
  // Columns of one height are broken by the same rules as pages, and can be measured.
  const counts = await page.evaluate(() => {
    const counts = [];
    for (let height = 200; height < 500; height += 10) {
      document.querySelector("main").style = `columns: 700px auto; width: 700px; height: ${height}px`;
      const pages = Map.groupBy(document.querySelectorAll("tbody tr"), (row) => row.getBoundingClientRect().left);
      counts.push(...[...pages.values()].map((rows) => rows.length));
    }
    return counts;
  });
  assert.equal(Math.min(...counts), 3);
});
