// Starts `towerlab serve` and Chromium. The program is $TOWERLAB, or else the debug build. Chromium is $CHROMIUM,
// or else the one on PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const TOWERLAB = resolve(process.env.TOWERLAB ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "towerlab"));

/**
 * What a command prints.
 * @param {string[]} words
 * @param {string} cwd
 */
export const towerlab = (words, cwd) => execFileSync(TOWERLAB, words, { cwd, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

/** @param {string[]} words */
export async function serve(words = ["--port", "0"]) {
  const server = spawn(TOWERLAB, ["serve", ...words], { stdio: ["ignore", "pipe", "pipe"] });
  let said = "";
  server.stderr.on("data", (text) => (said += text));
  const { value: address } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!address) throw new Error(`towerlab serve did not start: ${said}`);
  const ended = once(server, "exit");
  return { address: String(address), pid: server.pid, said: () => said, stop: () => (server.kill(), ended) };
}

export function browser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args });
}

/**
 * Waits until the live figures are those of the present rules, and returns their verdict.
 * @param {import("playwright-core").Page} page
 */
export const verdict = (page) => page.locator('#live [data-state="done"] .answer').innerText();

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/**
 * @param {import("playwright-core").Page} page
 * @param {string} game
 * @param {string} strategy
 */
export async function choose(page, game, strategy) {
  await page.getByRole("tablist").getByRole("tab").first().waitFor();
  await page.getByRole("radio", { name: game }).click();
  await page.waitForFunction((name) => document.title.includes(name), game);
  await page.getByLabel("Who plays").selectOption(strategy);
  await page.getByLabel("Games to play").selectOption("1000");
}
