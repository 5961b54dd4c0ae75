// A club's laptop running `muster serve` in an empty folder, and the devices that come to it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** A path from the top of the project. */
export const inProject = (path) => resolve(import.meta.dirname, "../..", path);

const PROGRAM = inProject(process.env.MUSTER_PROGRAM ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "muster"));

export const PHONE = { width: 360, height: 740 };
export const TABLET = { width: 768, height: 1024 };
export const LAPTOP = { width: 1280, height: 800 };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

export class Club {
  folder = mkdtempSync(join(tmpdir(), "muster-"));
  /** What any device's console complained of. */
  complaints = [];
  #options = { cwd: this.folder, env: { ...process.env, HOME: this.folder, XDG_CONFIG_HOME: this.folder } };
  #contexts = [];
  #server;

  /** Runs a command in the club's terminal. */
  muster(...words) {
    return JSON.parse(execFileSync(PROGRAM, [...words, "--json"], this.#options));
  }

  /** Has Muster play until that step is due. */
  playUntil(step) {
    while (this.muster("status").pending[0].step !== step) this.muster("auto");
  }

  /** A player's link to the campaign called `club`. */
  async linkOf(browser, player) {
    const laptop = await this.device(browser, LAPTOP);
    await laptop.goto(`${this.origin}/c/club/share`);
    return laptop.locator("details", { hasText: player }).locator(".link").textContent();
  }

  /** `before` is a command that runs the program, such as on another network. */
  async serve(port = "0", flags = [], before = []) {
    const [program, ...words] = [...before, PROGRAM, "serve", "--port", port, "--no-open", "--json", ...flags];
    this.#server = spawn(program, words, { ...this.#options, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.#server.stdout), "line");
    this.said = { ...JSON.parse(line), pid: this.#server.pid };
    this.link = this.said.url;
    this.origin = new URL(this.link).origin;
  }

  async kill() {
    if (this.#server?.kill("SIGKILL") && this.#server.exitCode === null && this.#server.signalCode === null) await once(this.#server, "exit");
  }

  /** A browser of its own, which has followed a link. */
  async device(browser, viewport, link = this.link) {
    const context = await browser.newContext({ viewport, hasTouch: viewport !== LAPTOP, ignoreHTTPSErrors: true });
    this.#contexts.push(context);
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.MUSTER_PATIENCE ?? 60) * 1000);
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && this.complaints.push(message.text()));
    await page.goto(link);
    return page;
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

/** Presses a button or follows a link, and waits for the page that it brings. */
export async function press(page, name) {
  const control = name.click ? name : page.getByRole("button", { name }).or(page.getByRole("link", { name }));
  await page.evaluate(() => {
    document.querySelector(".outcome > button")?.click();
    window.isAnswered = false;
    const watch = new MutationObserver(() => (window.isAnswered ||= document.body.matches(".busy")));
    watch.observe(document.body, { attributeFilter: ["class"] });
  });
  await control.first().click();
  await page.waitForFunction(() => window.isAnswered && !document.body.matches(".busy, .settling"));
}

/** Goes to one of the places behind More. */
export async function more(page, place) {
  await press(page, page.getByRole("link", { name: "More", exact: true }));
  await press(page, page.locator("main").getByRole("link", { name: place }));
}

/** Takes the first thing that the table offers, until a battle is to be fought. */
export async function playToABattle(page) {
  while (!(await page.locator("h1").textContent()).startsWith("Fight")) {
    const region = page.locator(".map:not(:has(.picked)) .plate.lit");
    await press(page, (await page.locator(".dock").count()) && (await region.count()) ? region : page.locator(":is(.due, .dock) form button:visible"));
  }
}

/** Waits until a page shows the record as far as some step. */
export function reaches(page, step) {
  return page.locator(`#page[data-receipt^="${step}-"]`).waitFor();
}

/** Gives the form for a new campaign its seed, so that a test goes the same way each time. */
export async function seed(page) {
  await page.locator("#dice summary").click();
  await page.getByLabel("From a seed").check();
  await page.getByLabel("The seed").fill("1");
}

export function heading(page, text) {
  return page.getByRole("heading", { level: 1, name: text }).waitFor();
}

/** Holds a page to axe-core, the width of its screen, and the sizes that old eyes and thick fingers need. */
export async function assertUsable(page) {
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    if (document.documentElement.scrollWidth > innerWidth) found.push("it is wider than the screen");
    for (const element of document.querySelectorAll("#page :not(svg, svg *)")) {
      if (!element.checkVisibility()) continue;
      const size = parseFloat(getComputedStyle(element).fontSize);
      if (size < 16 && element.textContent.trim()) found.push(`text of ${size}px: ${element.outerHTML}`);
      const isTarget = element.matches("button, .button, summary, select, nav a, .row, .rolls a, .tick");
      const { width, height } = element.getBoundingClientRect();
      if (isTarget && Math.min(width, height) < 44) found.push(`a target of ${width} by ${height}: ${element.outerHTML}`);
    }
    for (const cell of document.querySelectorAll("#page :is(td, th)")) {
      const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode()); ) {
        for (const { 0: word, index } of text.data.matchAll(/\b\p{L}{2,13}\b/gu)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          if (range.getClientRects().length > 1) found.push(`a table breaks the word ${word}`);
        }
      }
    }
    const names = [...document.querySelectorAll(".plate:not(.crowded)")];
    for (const name of names) {
      const size = name.dataset.size * name.getScreenCTM().a;
      if (size < 15.9) found.push(`a name of ${size}px on the map: ${name.textContent}`);
    }
    return found;
  });
  assert.deepEqual(faults, [], `${page.url()} at ${page.viewportSize().width}px`);
}
