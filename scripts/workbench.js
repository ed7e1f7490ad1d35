// Times the workbench in Chromium, from an edit to its first figures, and how soon a run is cancelled. It also watches
// the server's memory (on Linux).
// With a file's name, it takes the README's picture instead.
//
// Usage: TOWERLAB=target/release/towerlab node scripts/workbench.js [reports/workbench.png]

import { readFileSync } from "node:fs";
import { browser, choose, openTab, serve, verdict } from "../tests/page/workbench.js";

const EDITS = 7;
const GAMES = [{ game: "Tower Fall", field: "Floors" }, { game: "Ice Lich", field: "Lich health" }];

const [server, chromium, picture] = [await serve(), await browser(), process.argv[2]];
const page = await chromium.newPage({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: picture ? 1.5 : 1 });
page.setDefaultTimeout(300_000);

/**
 * Milliseconds from typing a value until the page holds figures for it.
 * @param {HTMLInputElement} field
 * @param {number} value
 * @returns {Promise<number>}
 */
const timeEdit = (field, value) =>
  new Promise((resolve) => {
    const [box, start] = [/** @type {HTMLElement} */ (document.querySelector("#live .box")), performance.now()];
    field.value = `${value}`;
    field.dispatchEvent(new Event("input"));
    const look = () => ["rough", "done"].includes(box.dataset.state ?? "") && resolve(performance.now() - start);
    new MutationObserver(look).observe(box, { attributes: true });
  });

const megabytes = () => Math.round(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024);

/** The processor time that the server has used, in milliseconds. */
const processorTime = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, ticks) => sum + 10 * Number(ticks), 0);

/** @param {number[]} figures */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1].toFixed(0);

async function measure() {
  for (const { game, field } of GAMES) {
    for (const strategy of ["steady", "expert"]) {
      await openTab(page, "Game");
      await choose(page, game, strategy);
      await verdict(page);
      await page.getByLabel("Games to play").selectOption("100000");
      await openTab(page, "Numbers");
      const [waits, costs] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
      for (let edit = 0; edit < EDITS; edit++) {
        const before = processorTime();
        waits.push(await page.getByRole("spinbutton", { name: field }).evaluate(timeEdit, 11 + edit));
        costs.push(processorTime() - before);
      }
      console.log(`${game}, ${strategy}: the median wait is ${median(waits)} ms, in which the server works for ${median(costs)} ms`);
    }
  }
  for (let round = 1; round <= 4; round++) {
    for (let edit = 0; edit < 20; edit++) {
      await page.getByRole("spinbutton", { name: "Lich health" }).fill(`${7 + edit}`);
      await page.waitForTimeout(200);
    }
    await verdict(page);
    console.log(`After ${round * 20} quick edits the server holds ${megabytes()} MB`);
  }
}

/**
 * Asks the server as the page does, and waits for the last line of the answer.
 * @param {object} rules
 * @param {number} games
 */
const ask = async (rules, games) =>
  (await fetch(`${server.address}live`, { method: "POST", body: JSON.stringify({ request: { rules, length: { games } }, asker: "benchmark" }) })).text();

/** A run of one game replaces a long one, and cannot begin until that has stopped. */
async function timeCancelling() {
  const busy = {
    "playing": { names: ["tower-fall"] },
    "practising": { names: ["tower-fall"], set: ["players=5", "strategy.practice=10"] },
    "planning": { names: ["ice-lich"], set: ["floors=12", "lich_health=12"] },
  };
  for (const [doing, rules] of Object.entries(busy)) {
    const waits = [];
    for (let round = 0; round < EDITS; round++) {
      const long = ask(rules, 1e9);
      await page.waitForTimeout(100 + 50 * round);
      const start = performance.now();
      await Promise.all([ask({ names: ["tower-fall"], strategy: "steady" }, 1), long]);
      waits.push(performance.now() - start);
    }
    console.log(`While experts are ${doing}, the next answer takes at most ${Math.max(...waits).toFixed(0)} ms`);
  }
}

/** @param {string} path */
async function takePicture(path) {
  await choose(page, "Ice Lich", "expert");
  await page.getByLabel("Games to play").selectOption("100000");
  await openTab(page, "Numbers");
  await page.getByRole("spinbutton", { name: "Lich health" }).fill("8");
  await verdict(page);
  await page.screenshot({ path });
}

try {
  await page.goto(server.address);
  await (picture ? takePicture(picture) : measure().then(timeCancelling));
} finally {
  await Promise.all([chromium.close(), server.stop()]);
}
