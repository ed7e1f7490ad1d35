// What a designer does in the workbench, in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { browser, choose, openTab, serve, towerlab, verdict } from "./workbench.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const [server, chromium] = [await serve(), await browser()];
after(() => Promise.all([chromium.close(), server.stop()]));

/**
 * A test that begins with a first visit, and has a folder of its own. No script may fail, and nothing may be
 * fetched from elsewhere.
 * @param {string} name
 * @param {(page: Page, folder: string) => Promise<void>} steps
 */
function visit(name, steps) {
  test(name, async () => {
    const context = await chromium.newContext({ viewport: { width: 1280, height: 720 } });
    const [page, folder] = [await context.newPage(), mkdtempSync(join(tmpdir(), "towerlab-"))];
    const faults = /** @type {string[]} */ ([]);
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()));
    try {
      await page.goto(server.address);
      await steps(page, folder);
      assert.deepEqual(faults, []);
      assert.doesNotMatch(server.said(), /panic/);
    } finally {
      await context.close();
      rmSync(folder, { recursive: true });
    }
  });
}

/**
 * Presses a button, and returns where its download was saved.
 * @param {Locator} button
 * @param {string} folder
 */
async function download(button, folder) {
  const [file] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** @type {(page: Page, name: string | RegExp) => Locator} */
const button = (page, name) => page.getByRole("button", { name }).first();

/** @type {(page: Page, key: string) => Locator} */
const cell = (page, key) => page.locator(`#panel [data-key="${key}"]`);

/** @type {(page: Page, files: Record<string, string>) => Promise<void>} */
const open = (page, files) =>
  page.locator("#chooser").setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));

/** @type {(page: Page, text: string) => Promise<void>} */
const paste = (page, text) =>
  page.locator("#grid").evaluate((grid, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    grid.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

/**
 * Checks that the command under the live figures, beside its files, gives every row that the page has.
 * @param {Page} page
 * @param {string} folder
 */
async function assertCommandAgrees(page, folder) {
  await verdict(page);
  execFileSync("python3", ["-m", "zipfile", "-e", await download(button(page, "its files"), folder), folder]);
  const words = (await page.locator("#live .command").innerText()).split(" ").slice(1).map((word) => word.replaceAll("'", ""));
  const rows = readFileSync(await download(button(page, "Download results.csv"), folder), "utf8");
  assert.equal(towerlab([...words, "--format", "csv"], folder), rows.replace("\ufeff", ""));
}

visit("an idea gets a verdict, and its file plays the same on the command line", async (page, folder) => {
  await choose(page, "Tower Fall", "steady");
  await page.getByRole("radio", { name: "3", exact: true }).click();
  await page.getByRole("radiogroup", { name: "Does a stolen die go home afterwards?" }).getByLabel("goes home").click();
  await openTab(page, "Numbers");
  assert.equal(await cell(page, "floors").getAttribute("data-source"), "assumed");
  await page.getByLabel("Floors").fill("30");
  assert.match(await verdict(page), /Harder: /);
  assert.equal(await cell(page, "floors").getAttribute("data-source"), "yours");
  assert.equal(await page.locator("#live figure > svg").count(), 2);

  const rules = await download(button(page, "Download my rules"), folder);
  const shown = JSON.parse(readFileSync(await download(button(page, "Download results.json"), folder), "utf8"));
  const played = JSON.parse(towerlab(["simulate", rules, "-n", "1000", "--format", "json"], folder));
  assert.deepEqual(played.rules[0].settings, { strategy: "steady", players: 3, stolen_dice: "returned", floors: 30 });
  /** @type {(all: {results: Record<string, unknown>[]}) => unknown[]} */
  const figures = (all) => all.results.filter((row) => row.variant === "My version").map((row) => [row.metric, row.subject, row.value]);
  assert.ok(figures(played).length > 50);
  assert.deepEqual(figures(shown), figures(played));
  await assertCommandAgrees(page, folder);

  await page.locator("#live figure").first().hover();
  assert.equal(readFileSync(await download(button(page, /\.png$/), folder), "latin1").slice(1, 4), "PNG");
  assert.match(readFileSync(await download(button(page, /\.svg$/), folder), "utf8"), /<svg/);
  assert.match(readFileSync(await download(button(page, /\.html$/), folder), "utf8"), /^<!DOCTYPE html>[^]*Harder: /);
});

visit("on a first visit, one press gives a verdict and both charts", async (page) => {
  await page.getByLabel("Games to play").selectOption("1000");
  await button(page, "Fourteen floors").click();
  assert.match(await verdict(page), /in 100, (down from|against) \d+/);
  assert.equal(await page.locator("#live figure > svg").count(), 2);
});

visit("a wrong value is told at its field, and the old figures are marked out of date", async (page) => {
  await choose(page, "Ice Lich", "steady");
  await verdict(page);
  await openTab(page, "Numbers");
  await page.getByLabel("Lich health").fill("99");
  assert.notEqual(await page.locator("#live .box").getAttribute("data-state"), "done");
  await cell(page, "lich_health").locator(".problem", { hasText: "from 1 to 30" }).waitFor();
  assert.match(await page.locator("#live [role=status]").innerText(), /out of date/);
  assert.equal(await button(page, "Download results.csv").isVisible(), false);
  await page.getByLabel("Lich health").fill("3");
  assert.match(await verdict(page), /Easier: /);
  assert.equal(await page.locator("#panel [aria-invalid]").count(), 0);
});

visit("the grid takes keys and a paste, keeps names as text, and gives a CSV that plays the same", async (page, folder) => {
  await choose(page, "Ice Lich", "steady");
  await openTab(page, "Characters");
  await page.locator("#grid").focus();
  for (const key of ["ArrowDown", "End", "5", "Enter"]) await page.keyboard.press(key);
  assert.equal(await cell(page, "characters.khati.luck").innerText(), "5");
  await button(page, "Add a character").click();
  const name = '=<img src=x onerror="throw 1">';
  await paste(page, `Ada\tcore\t3\t3\t3\t6\t6\t6\r\n${name}\tcore\t1\t1\t1\t3\t3\t3\r\n`);
  await verdict(page);
  assert.equal(await page.locator("#live td", { hasText: name }).count(), 1);
  assert.equal(await page.locator("img").count(), 0);

  const [table, rules] = [await download(button(page, "Download CSV"), folder), await download(button(page, "Download my rules"), folder)];
  /** @type {(words: string[]) => unknown} */
  const figures = (words) => {
    const { results, rules } = JSON.parse(towerlab(["simulate", ...words, "-n", "500", "--strategy", "steady", "--format", "json"], folder));
    return [rules[0].assumed, results.map((/** @type {Record<string, unknown>} */ row) => [row.subject, row.value])];
  };
  assert.deepEqual(figures(["ice-lich", "--set", `characters_file=${table}`]), figures([rules]));

  await cell(page, "characters.khati.str").click();
  await page.keyboard.type("lots\n");
  await page.locator('[data-key="characters.khati.str"].wrong').waitFor();
});

visit("a deck of 1,000 cards is opened, searched and edited", async (page, folder) => {
  await choose(page, "Ice Lich", "steady");
  const cards = Array.from({ length: 900 }, (_, at) => `Frost ${at},room,dex,health -1`);
  await open(page, { "frost.csv": ["name,deck,roll,penalty", ...cards].join("\n") });
  await button(page, "More cards").click();
  await page.getByText("1,007 cards").waitFor();
  await page.getByRole("searchbox").fill("frost 899");
  await cell(page, "cards.frost-899.target").click();
  await page.keyboard.type("12\n");
  await page.getByText("cards.frost-899.target = 12").waitFor();
  assert.match(await verdict(page), /Harder: /);
  await assertCommandAgrees(page, folder);
});

visit("a rule is chosen from the vocabulary, read back, mended at its cell, and seen to fire", async (page) => {
  await choose(page, "Ice Lich", "steady");
  await openTab(page, "Own rules");
  await button(page, "Write a rule").click();
  await page.getByLabel("When", { exact: true }).selectOption("floor-end");
  await page.getByLabel("Choose a condition").selectOption("health");
  await page.getByLabel("Comparison").selectOption("<=");
  await page.getByLabel("Value", { exact: true }).fill("2");
  await page.keyboard.press("Enter");
  await page.getByLabel("Choose an effect").selectOption("health +X");
  await button(page, /^Add$/).click();
  assert.match(await verdict(page), /Easier: /);
  assert.match(await page.locator(".meaning").innerText(), /health.* 2/i);

  await page.getByLabel("Do", { exact: true }).fill("helth +1");
  await cell(page, "rules.my-rule.do").locator(".problem", { hasText: "Did you mean" }).waitFor();
  assert.equal(await page.locator(".meaning").innerText(), "");
  await page.getByLabel("Do", { exact: true }).fill("health +2");
  await button(page, "Show a game in which it fires").click();
  await page.locator("dialog .fired").first().waitFor();
});

visit("longer questions are answered, and a fair change can be applied", async (page) => {
  await choose(page, "Ice Lich", "steady");
  await openTab(page, "Numbers");
  await page.getByLabel("Target").fill("10");
  await openTab(page, "Ask more");
  await page.getByLabel("Games for this question").selectOption("1000");
  const ask = async (/** @type {string} */ question, prepare = async () => {}) => {
    await page.getByRole("radio", { name: question }).click();
    await prepare();
    await page.locator("#ask").click();
    return page.locator('#panel [data-state="done"]').innerText();
  };
  assert.match(await ask("Worth", () => page.getByLabel("Only these").fill("expansions")), /towerlab value /);
  assert.match(await ask("Sweep", () => page.getByLabel("Values to try").fill("9,11")), /towerlab sweep .*target=9,11/);
  assert.match(await ask("Full report"), /Difficulty/);
  const tuned = await ask("Make it fair", async () => {
    for (const name of ["Character balance", "each one's health", "each one's luck"]) await page.getByRole("checkbox", { name }).uncheck();
  });
  assert.doesNotMatch(tuned, /--vary '?target/, "a number that the designer has set is locked");
  await button(page, "Apply this change").click();
  assert.ok((await page.locator(".chips li:not(.plain)").count()) > 1);
  assert.match(await page.locator("#panel [role=status]").innerText(), /Out of date/);
});

visit("files are opened, a missing one is asked for, and versions are pinned and compared", async (page, folder) => {
  await open(page, { "mine.toml": 'extends = "ice-lich"\nstrategy = "steady"\ncharacters_file = "heroes/all.csv"' });
  await page.locator("#panel").getByText("has not been opened").waitFor();
  const heroes = (/** @type {number} */ power) => `id,name,str,dex,int,health,sanity,luck\nmira,Ada,${power},${power},${power},5,5,3`;
  await open(page, { "all.csv": heroes(1) });
  await choose(page, "Ice Lich", "steady");
  await openTab(page, "Versions");
  await button(page, "Pin this version").click();
  await open(page, { "all.csv": heroes(4) });
  await button(page, "Use as").click();
  await page.locator('#live [data-state="done"] .answer', { hasText: "Easier: " }).waitFor();
  await button(page, "Compare them all").click();
  assert.match(await page.locator('#panel [data-state="done"]').innerText(), /Version 1[^]*My version/);

  await verdict(page);
  await page.locator("#chooser").setInputFiles(await download(page.locator("#live").getByRole("button", { name: "Download results.json" }), folder));
  await page.getByLabel("Variant").waitFor();
  await openTab(page, "Characters");
  assert.equal(await cell(page, "characters.mira.str").innerText(), "4");
});

visit("undo, a reload and a restart of the server lose nothing, and no file is written", async (page, folder) => {
  const [path, text] = [join(folder, "tough.toml"), 'extends = "ice-lich"\nlich_health = 9\n'];
  writeFileSync(path, text);
  let own = await serve([path, "--port", "0"]);
  try {
    await page.goto(own.address);
    await choose(page, "Ice Lich", "steady");
    await openTab(page, "Numbers");
    assert.equal(await page.getByLabel("Lich health").inputValue(), "9");
    await page.getByLabel("Floors").fill("2");
    await page.getByLabel("Carry limit").fill("1");
    await page.keyboard.press("Control+z");
    const before = await verdict(page);
    await page.reload();
    assert.equal(await verdict(page), before);

    await own.stop();
    await page.getByLabel("Games to play").selectOption("1000");
    await page.getByText("The workbench has stopped").waitFor();
    own = await serve([path, "--port", new URL(own.address).port]);
    await page.goto(own.address);
    assert.equal(await verdict(page), before);
    assert.equal(await page.getByLabel("Carry limit").inputValue(), "3");
    await button(page, "Redo").click();
    assert.equal(await page.getByLabel("Carry limit").inputValue(), "1");
    assert.equal(readFileSync(path, "utf8"), text);
  } finally {
    await own.stop();
  }
});

visit("every tab fits a small laptop and a wide screen, and every control has a name", async (page) => {
  await choose(page, "Ice Lich", "steady");
  await verdict(page);
  for (const size of [{ width: 1024, height: 640 }, { width: 2560, height: 1400 }]) {
    await page.setViewportSize(size);
    await page.getByRole("tab").first().click();
    for (let left = await page.getByRole("tab").count(); left > 0; left--) {
      const overflowing = await page.locator("html, #panel, #results").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.id));
      assert.deepEqual(overflowing, []);
      assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|textbox|combobox|checkbox|radio|spinbutton|searchbox)(:| \[|$)/m);
      await page.keyboard.press("ArrowRight");
    }
    assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "Versions");
  }
});
