// Drives the browser edition from a file, in headless Chromium. See edition.mjs for how to run it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  append,
  button,
  campaignFiles,
  domesday,
  download,
  KINGDOM,
  mainText,
  openZip,
  pick,
  preview,
  scratch,
  shows,
  unzip,
  visit,
} from "./edition.mjs";

const tab = (page, name) => page.getByRole("tab", { name }).first().click();
const problems = (page) => page.locator("#problems");

async function found(page, name) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Rule set").selectOption("ultimate-campaign");
  await button(page, "Found the kingdom").click();
  await shows(preview(page), name);
}

/** Takes the first answer at each stop. The dice differ from run to run, and so do the stops. */
async function rollToTheEnd(page) {
  for (let stops = 0; stops < 30; stops++) {
    const control = await page.locator("#question:focus, #question :focus").elementHandle();
    const question = await page.locator("#question").innerText();
    if (question.includes("is complete")) return;
    if (await control.evaluate((it) => it.type === "text")) await control.fill("1");
    await control.press("Enter");
    await control.waitForElementState("hidden");
  }
  assert.fail("the month does not end");
}

test("a GM founds a kingdom, mends, plans, rolls, reloads and prints what the command line would", async (t) => {
  const page = await visit(t);
  await found(page, "Greenmarch");
  domesday("init", path.join(scratch, "Greenmarch"), "--rules", "ultimate-campaign");
  const starter = fs.readFileSync(path.join(scratch, "Greenmarch/campaign.toml"), "utf8");
  assert.equal(await mainText(page), starter);

  await append(page, '\n[[turn]]\nbuild = [{ type = "Shrin", at = "D4" }]\n');
  await shows(page, "This is the last good page.");
  await shows(preview(page), "Greenmarch");
  await problems(page)
    .getByRole("button", { name: /campaign.toml:\d+ .*Shrin/ })
    .click();
  assert.match(await page.evaluate("getSelection().anchorNode.parentElement.closest('.cm-line').innerText"), /Shrin/);
  await problems(page).locator(".fix", { hasText: "Shrine" }).click();
  await page.locator("#stale").waitFor({ state: "hidden" });
  assert.equal(await mainText(page), `${starter}\n[[turn]]\nbuild = [{ type = "Shrine", at = "D4" }]\n`);

  await tab(page, "Plan");
  await button(page, /^E3: empty/).click();
  await page.locator(".pl-offer", { hasText: /^House/ }).click();
  await shows(page.locator(".fresh"), "House");
  const planned = await mainText(page);
  assert.match(planned, /type = "House", in = "Stagfall", at = "E3"/);

  await tab(page, "Roll");
  await button(page, "Roll the month").click();
  await button(page, "Roll the rest").click();
  await rollToTheEnd(page);
  const rolled = await mainText(page);
  assert.match(rolled, /^stability_roll = \{ roll = \d+,/m);
  await shows(page.locator(".hint"), /against \d+/);

  await page.reload();
  const files = await campaignFiles(page);
  assert.deepEqual(files, { "campaign.toml": Buffer.from(rolled) });
  const [folder, out] = [path.join(scratch, "downloaded"), path.join(scratch, "out")];
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "campaign.toml"), files["campaign.toml"]);
  domesday("build", folder, "--out", out, "--format", "html,pdf");

  await button(page, "Print").click();
  const sheet = await download(page, page.getByRole("dialog").getByRole("button").first());
  assert.equal(sheet.name, "greenmarch-kingdom.pdf");
  assert.ok(sheet.bytes.equals(fs.readFileSync(path.join(out, "pdf/kingdom.pdf"))), "the PDFs differ");
  await page.keyboard.press("Escape");

  const site = unzip((await download(page, button(page, "Save the site"))).bytes);
  const html = path.join(out, "html");
  const built = fs.readdirSync(html, { recursive: true }).filter((it) => fs.statSync(path.join(html, it)).isFile());
  assert.deepEqual(Object.keys(site).sort(), built.map((it) => it.replaceAll(path.sep, "/")).sort());
  assert.ok("planner/engine.js" in site);
  const differing = Object.keys(site).filter((it) => !site[it].equals(fs.readFileSync(path.join(html, it))));
  assert.deepEqual(differing, []);
});

test("on a phone and by keyboard, the table rolls its own dice, and undo takes them back", async (t) => {
  const page = await visit(t, { viewport: { width: 375, height: 740 } });
  await page.getByLabel("Name").fill("Greenmarch");
  await page.keyboard.press("Enter");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate("document.activeElement.closest('.cm-editor')"), null);

  await page.getByRole("tab", { name: "Text" }).press("ArrowLeft");
  await page.getByLabel("We roll our own dice").press("Space");
  await button(page, "Roll the month").press("Enter");
  await page.getByLabel("Your 1d20").waitFor();
  await page.keyboard.type("17");
  await page.keyboard.press("Enter");
  await page.locator(".cm-line", { hasText: "stability_roll" }).waitFor({ state: "attached" });
  assert.match(await mainText(page), /^stability_roll = \{ roll = 17,/m);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);

  await tab(page, "Text");
  await page.locator(".cm-content").press("ControlOrMeta+z");
  assert.doesNotMatch(await mainText(page), /stability_roll/);
});

test("the pages turn and keep their place, and the GM's edition goes when it is switched off", async (t) => {
  const page = await visit(t);
  await button(page, /^Bellwater/).click();
  const pages = preview(page);
  await pages.getByRole("link", { name: "Settlements" }).first().click();
  await pages.getByRole("link", { name: "Ferrygate" }).first().click();
  await pages.getByRole("heading", { name: "Ferrygate", level: 1 }).waitFor();
  await pages.locator("body").evaluate(() => scrollTo(0, 400));
  await page.locator(".cm-line", { hasText: 'name = "Bellwater"' }).click();
  for (const key of ["End", "ArrowLeft", "s"]) await page.keyboard.press(key);
  await shows(pages.locator(".site-name"), "Bellwaters");
  assert.equal(await pages.locator("body").evaluate(() => scrollY), 400);

  await pages.getByRole("searchbox").fill("eel");
  await pages.getByRole("searchbox").press("Enter");
  await page.locator(".cm-searchMatch").first().waitFor({ state: "attached" });

  assert.equal(await pages.locator(".secret, .gm-banner").count(), 0);
  await page.getByLabel("GM", { exact: true }).check();
  await pages.locator(".secret").first().waitFor();
  await shows(page, "pages, plans and prints hold secrets");
  // With an error there is no players' page to put in its place.
  await append(page, "\nwrong = = \n");
  await shows(page, "This is the last good page.");
  await page.getByLabel("Players", { exact: true }).check();
  await shows(page, "There is no page yet.");
  assert.equal(await pages.locator("body").innerText(), "");
});

test("the planner shows a draft only to the GM", async (t) => {
  const page = await visit(t);
  const draft = '[[turn]]\ndraft = true\nbuild = { type = "House", name = "The Den" }\n';
  await openZip(page, { "campaign.toml": `${KINGDOM}\n[[settlement]]\nname = "Stagfall"\n\n${draft}` });
  const planner = page.locator("#planner");
  await tab(page, "Plan");
  await shows(planner, "The next month is a draft");
  await page.getByLabel("GM", { exact: true }).check();
  await planner.getByRole("tab", { name: "Plan" }).click();
  await shows(planner, "The Den");
  await page.getByLabel("Players", { exact: true }).check();
  await shows(planner, "The next month is a draft");
  assert.doesNotMatch(await planner.innerHTML(), /The Den/);
});

test("the licences name the libraries of the page and the crates of the engine", async (t) => {
  const page = await visit(t);
  await button(page, "Licences").click();
  const text = await page.getByRole("dialog").locator("pre").innerText();
  assert.match(text, /^fflate \d/m);
  assert.match(text, /^printpdf v[\d.]+: MIT$/m);
  assert.doesNotMatch(text, /^(notify|domesday) v/m);
});

test("a name is completed, explained, and renamed in a file that is not on show", async (t) => {
  const page = await visit(t);
  const main = `include = ["turns/*.toml"]\n${KINGDOM}\n[[settlement]]\nname = "Stag Fall"`;
  const turn = (name) => `\uFEFFturn = [{ build = { type = "House", in = "${name}" } }]\r\n`;
  await openZip(page, { "campaign.toml": main, "turns/år 1.toml": turn("Stag Fall") });
  await append(page, "");
  for (const key of ["ArrowLeft", "ArrowLeft", "F2"]) await page.keyboard.press(key);
  await page.getByLabel("New name").fill("Oakham");
  await page.keyboard.press("Enter");
  await shows(page.locator(".fresh"), "Oakham");
  assert.equal((await campaignFiles(page))["turns/år 1.toml"].toString(), turn("Oakham"));

  await append(page, '\nbuildings = [{ type = "Brew');
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /^Brewery/ }).click();
  await append(page, '" }]');
  for (let steps = 0; steps < 6; steps++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F1");
  await shows(page.locator(".cm-lsp-hover-tooltip"), /Loyalty/);
});

test("a spreadsheet starts a kingdom, with its report, and a player's plan is added if it holds no dice", async (t) => {
  const page = await visit(t);
  await page.getByLabel("Name").fill("Old March");
  const sheet = "Role,Name,Cha\nRuler,Ysolde,18\n\nSettlement,Building,Count\nStagfall,Houses,4\n,<b>Grainery,1\n";
  await pick(page, "Import a spreadsheet", "kingdom.csv", sheet);
  await shows(page.getByRole("dialog"), "Added 1 leader, 1 settlement and 4 buildings.");
  await shows(page.getByRole("dialog"), "<b>Grainery");
  await button(page, "Done").click();
  assert.match(await mainText(page), /ruler = \{ name = "Ysolde", cha = 18/);
  await page.locator(".cm-line", { hasText: "treasury = 0" }).click();
  for (const key of ["End", "ArrowLeft", "5"]) await page.keyboard.press(key);

  await button(page, "Files").click();
  await button(page, "Add a player’s plan").click();
  const plan = '[[turn]]\ndraft = true\nbuild = { type = "Shrine" }\n';
  await page.getByLabel("The turn that they copied").fill(`${plan}income_roll = 20\n`);
  await button(page, "Add it as a draft").click();
  await shows(page.getByRole("dialog").getByRole("alert"), "income_roll");
  await page.getByLabel("The turn that they copied").fill(plan);
  await button(page, "Add it as a draft").click();
  await shows(page.locator(".fresh"), "Shrine");
  assert.match(await mainText(page), /^draft = true$/m);

  await tab(page, "Roll");
  await button(page, "Roll the month").click();
  await shows(page.getByRole("dialog"), "The next month is a draft");
  assert.equal(await page.locator(".cm-line", { hasText: "draft = true" }).count(), 1);
  await button(page, "Play it").click();
  await page.locator("#question:not(:empty)").waitFor({ state: "attached" });
  assert.doesNotMatch(await mainText(page), /draft/);
  await button(page, "Undo").first().click();
  assert.match(await mainText(page), /^draft = true$/m);
});

test("a campaign's script does not run, and its pages reach neither the editor, its store nor a network", async (t) => {
  const page = await visit(t);
  const script = "document.title = parent.document.title = 'taken'; localStorage.setItem('taken', 1)";
  const template = `<!DOCTYPE html><html><head><script>${script}</script><script src="own.js"></script>
    <meta http-equiv="refresh" content="0; url=moved.html"><style>body { background: url(http://127.0.0.1:1/a.png) }</style>
    </head><body onload="${script}"><img src="http://127.0.0.1:1/b.png" onerror="${script}">
    <button onclick="${script}">Press</button> <a href="javascript:${script}">Run</a>
    <a href="downloads.html">Downloads</a> <a href="pdf/kingdom.pdf">PDF</a>
    <a href="http://127.0.0.1:1/" target="_top">Leave</a>{% block content %}{% endblock %}</body></html>`;
  const markup = `<img src=x onerror=document.title='taken'>`;
  const text = `${KINGDOM}\n[[settlement]]\nname = "${markup}"\n\n[[turn]]\nbuild = { type = "House", in = "${markup}" }`;
  await openZip(page, { "campaign.toml": text, "templates/site/page.html": template });
  const pages = preview(page);
  await button(pages, "Press").click();
  await pages.getByRole("link", { name: "Run" }).click();
  await pages.getByRole("link", { name: "Leave" }).click();
  await shows(page, "That link leaves the campaign, so it is not followed here: http://127.0.0.1:1/");

  await pages.getByRole("link", { name: "Downloads" }).click();
  await page.getByRole("dialog", { name: "Print for the players" }).press("Escape");
  assert.equal((await download(page, pages.getByRole("link", { name: "PDF" }))).name, "campaign-kingdom.pdf");

  // Even a script that did run there would get nothing.
  const reach = () =>
    [() => parent.document.title, () => localStorage.length, () => indexedDB.open("domesday-files")].map((attempt) => {
      try {
        return attempt();
      } catch (error) {
        return error.name;
      }
    });
  assert.deepEqual(await pages.locator("body").evaluate(reach), Array(3).fill("SecurityError"));
  assert.equal(await pages.locator("body").evaluate(() => document.title), "");

  await append(page, "");
  for (let steps = 0; steps < 8; steps++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F1");
  await shows(page.locator(".cm-lsp-hover-tooltip"), markup);
  assert.equal(await page.locator("#workbench img[src=x]").count(), 0);
  assert.doesNotMatch(await page.title(), /taken/);
  assert.equal(await page.evaluate("localStorage.getItem('taken')"), null);
});
