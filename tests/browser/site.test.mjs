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
function build(campaign) {
  const out = fs.mkdtempSync(path.join(scratch, "built "));
  execFileSync(domesday, ["build", campaign, "--out", out], { stdio: "pipe" });
  return pathToFileURL(path.join(out, "html")).href + "/";
}

async function serve(t, campaign, ...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(domesday, ["serve", campaign, ...port, "--format", "html", ...flags]);
  t.after(() => (server.kill(), once(server, "exit")));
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
  await page.route((url) => !url.href.startsWith(site), (route) => (faults.push(route.request().url()), route.abort()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(site + "index.html");
  return page;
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

test("no page of an example is wider than a phone", async (t) => {
  const examples = path.join(repository, "campaigns");
  for (const example of fs.readdirSync(examples, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const site = build(path.join(examples, example.name));
    const page = await open(t, site, { viewport: { width: 360, height: 740 } });
    for (const file of fs.readdirSync(new URL(site), { recursive: true }).filter((name) => name.endsWith(".html"))) {
      await page.goto(site + file);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${example.name}: ${file}`);
    }
  }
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
