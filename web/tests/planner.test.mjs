// Drives the planner of a built website in headless Chromium.
//
//   web/build && cargo build --features planner && node --test web/tests/planner.test.mjs
//
// DOMESDAY and CHROMIUM name the two programs, if they are not in target/debug and on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const domesday = process.env.DOMESDAY ?? fileURLToPath(new URL("../../target/debug/domesday", import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "domesday-"));

const CAMPAIGN = `rules = "ultimate-campaign"
kingdom = { name = "Greenmarch", alignment = "NG", start = "Pharast 4711", treasury = 50 }
map = {}
hexes.J11 = { terrain = "plains", claimed = true }
hexes.J12 = { terrain = "plains", name = "<b>Owl</b> Down" }
settlement = [{ name = "Stagfall", hex = "J11" }]

[leaders]
ruler = { name = "Ada", cha = 18, boosts = "economy" }
magister = { name = "Bede", int = 18 }
marshal = { name = "Cole", dex = 18 }
treasurer = { name = "Dun", int = 18 }
spymaster = { name = "Edda", dex = 18, boosts = "economy" }
councilor = { name = "Finn", wis = 18 }
warden = { name = "Gil", con = 18 }
general = { name = "Hild", str = 18 }
grand_diplomat = { name = "Ivo", cha = 18 }
high_priest = { name = "Joan", wis = 18 }
`;

// Each leader gives 4. Economy has five of them. Loyalty has two, +2 for good, −1 for no holidays and +1 for no taxes.
// Stability has three, +2 for neutral and −1 for no promotion. The hex and the district each consume 1 BP.
const OPENING = { treasury: 48, economy: 20, loyalty: 10, stability: 13 };
const WITH_HOUSE = { ...OPENING, treasury: OPENING.treasury - 3 };
// An Inn costs 10 BP, for Economy +1 and Loyalty +1.
const WITH_INN = { treasury: WITH_HOUSE.treasury - 10, economy: 21, loyalty: 11, stability: 13 };

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
let browser, server, hosted;

/** Builds a campaign's site in the folder `name`, and returns the campaign's file. */
function publish(name, text) {
  const file = path.join(scratch, `${name}.toml`);
  fs.writeFileSync(file, text);
  execFileSync(domesday, ["build", file, "--format", "html", "--out", path.join(scratch, name)], { stdio: "pipe" });
  return file;
}

before(async () => {
  publish("green", CAMPAIGN);
  server = http.createServer((request, response) => {
    fs.readFile(path.join(scratch, new URL(request.url, hosted).pathname), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(request.url)] ?? "" }).end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  hosted = `http://127.0.0.1:${server.address().port}`;
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server?.close();
  fs.rmSync(scratch, { recursive: true, force: true });
});

/** A phone with nothing stored. The test fails if its page throws. */
async function phone(t) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: { width: 375, height: 740 }, permissions });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

const press = (page, name) => page.getByRole("button", { name }).click();
const tab = (page, name) => page.getByRole("tab", { name }).click();
const offer = (page, name) => page.locator(".pl-offer").filter({ hasText: name });

/** Waits for the strip to show these figures. */
async function shows(page, figures) {
  for (const [key, value] of Object.entries(figures)) {
    await page.locator(`.pl-strip [data-figure=${key}] b:text-is("${value}")`).waitFor();
  }
  await page.locator(".pl-body:not(.pl-busy)").waitFor();
}

async function build(page, lot, building, figures) {
  await press(page, `${lot}: empty`);
  await offer(page, new RegExp(`^${building}`)).click();
  await shows(page, figures);
}

async function copied(page, label) {
  await tab(page, "Plan");
  await press(page, label);
  await page.locator(".pl-sharing [role=status]", { hasText: /copied/i }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("from a file, a House makes the Inn beside it legal, and the plan goes into the campaign", async (t) => {
  const page = await phone(t);
  await page.goto(pathToFileURL(path.join(scratch, "green/html/planner.html")).href);
  await shows(page, OPENING);
  // The DC is 20, and 1 each for the hex and the district: Loyalty 10 passes on 12.
  assert.match(await page.locator("[data-figure=loyalty]").innerText(), /45%/);

  await press(page, "C3: empty");
  await page.getByRole("searchbox", { name: "Filter" }).fill("inn");
  assert.match(await page.locator(".pl-refusal", { hasText: /^Inn/ }).innerText(), /House/);
  assert.equal(await offer(page, /^Inn/).count(), 0);
  await press(page, "Close");
  await build(page, "C4", "House", WITH_HOUSE);
  await build(page, "C3", "Inn", WITH_INN);
  assert.match(await page.locator("[data-figure=loyalty]").innerText(), /\+1[\s\S]*50%/);
  assert.match(await page.locator(".pl-bar [role=status]").textContent(), /Inn.*Economy 21, was 20/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);

  await tab(page, "Plan");
  await press(page, /^Remove.*House/);
  assert.match(await page.locator(".pl-panel .pl-steps .pl-problem").innerText(), /House/);
  await press(page, "Undo");
  await shows(page, WITH_INN);
  await page.reload();
  await shows(page, WITH_INN);

  const plan = await copied(page, "Copy for the GM");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as a file")]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), plan);
  const campaign = path.join(scratch, "real.toml");
  fs.writeFileSync(campaign, CAMPAIGN);
  execFileSync(domesday, ["plan", "-", campaign], { input: plan, stdio: "pipe" });
  const added = fs.readFileSync(campaign, "utf8").slice(CAMPAIGN.length);
  assert.match(added, /\[\[turn\]\][\s\S]*draft = true[\s\S]*"House".*"C4"[\s\S]*"Inn".*"C3"/);
  execFileSync(domesday, ["check", campaign], { stdio: "pipe" });
});

test("on a static host, only the planner loads the engine, and a link leaves the reader's plan alone", async (t) => {
  const page = await phone(t);
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  for (const other of ["index", "kingdom", "map"]) await page.goto(`${hosted}/green/html/${other}.html`);
  assert.equal(asked.filter((url) => url.includes("planner")).length, 0);
  await page.getByRole("link", { name: "Planner" }).first().click();
  await shows(page, OPENING);
  assert.ok(asked.includes(`${hosted}/green/html/planner/engine.js`));

  await tab(page, "Land");
  await press(page, /^J12/);
  assert.match(await page.locator(".pl-sheet header").innerText(), /<b>Owl<\/b> Down/);
  await page.locator("h3:text-is('Claims') + ul .pl-offer").click();
  await shows(page, { treasury: OPENING.treasury - 1 });
  await tab(page, "Edicts");
  await offer(page, /heavy/i).click();
  // Heavy taxes give Economy +3 and Loyalty −4, in place of Loyalty +1.
  const taxed = { treasury: OPENING.treasury - 1, economy: 23, loyalty: 5 };
  await shows(page, taxed);
  const link = await copied(page, "Copy a link");

  await press(page, "Start again");
  await shows(page, OPENING);
  await tab(page, "Town");
  await build(page, "C4", "House", WITH_HOUSE);
  await page.goto(link);
  await shows(page, taxed);
  await page.reload();
  await shows(page, taxed);
  await press(page, "Back to mine");
  await shows(page, WITH_HOUSE);

  await page.goto(link.replace("draft", "stability_roll+%3D+20%0Adraft"));
  assert.match(await page.locator(".pl-notice p").innerText(), /cannot be opened.*stability_roll/is);
  await page.goto(link.slice(0, -40));
  await page.getByText("The link is cut short").waitFor();
  await shows(page, WITH_HOUSE);

  await page.goto(link);
  await press(page, "Replace mine with it");
  await shows(page, taxed);
  await press(page, "Undo");
  await shows(page, WITH_HOUSE);
});

test("a plan is not taken for another kingdom's or a later month's, and is not lost", async (t) => {
  const page = await phone(t);
  publish("moving", CAMPAIGN);
  await page.goto(`${hosted}/moving/html/planner.html`);
  await build(page, "C4", "House", WITH_HOUSE);
  await page.goto(`${hosted}/green/html/planner.html`);
  await shows(page, OPENING);

  publish("moving", CAMPAIGN.replace('start = "Pharast 4711"', 'start = "Gozran 4711", first_turn = 2'));
  await page.goto(`${hosted}/moving/html/planner.html`);
  await shows(page, OPENING);
  assert.match(await page.locator(".pl-notice").innerText(), /a plan for Pharast 4711.*now Gozran 4711/);
  await press(page, "Look at it");
  await shows(page, WITH_HOUSE);
  assert.match(await page.locator(".pl-notice").innerText(), /made for Pharast 4711/);
});

test("by keyboard alone, with a full store", async (t) => {
  const page = await phone(t);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto(`${hosted}/green/html/planner.html`);
  await shows(page, OPENING);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const tabTo = async (label) => {
    for (let count = 0; count < 30 && !label.test(await focused()); count++) await keys("Tab");
    assert.match(await focused(), label);
  };

  await tabTo(/^A1/);
  await keys("ArrowRight", "ArrowDown", "Enter", "Escape");
  assert.equal(await focused(), "B2: empty");
  await keys("Enter");
  await offer(page, /^Town Hall/).waitFor();
  await tabTo(/^Filter/);
  await page.keyboard.type("town hall");
  await tabTo(/^Town Hall/);
  await keys("Enter");
  assert.deepEqual((await page.locator(".pl-ways button").allInnerTexts()).sort(), [
    "A2 B2",
    "B1 B2",
    "B2 B3",
    "B2 C2",
  ]);
  await keys("Enter");
  // A Town Hall costs 22 BP, for 1 in each stat.
  const withHall = { treasury: OPENING.treasury - 22, economy: 21, loyalty: 11, stability: 14 };
  await shows(page, withHall);
  assert.match(await focused(), /^B2: Town Hall/);
  assert.match(await page.locator(".pl-notice").innerText(), /will not store your plan/);

  await page.reload();
  await shows(page, withHall);
  await tabTo(/^Town$/);
  await keys("End");
  await tabTo(/^Remove/);
  await keys("Enter");
  await shows(page, OPENING);
  await keys("Control+z");
  await shows(page, withHall);
});
