// Plays and prints in a browser other than Chromium, served and with no server: `npm run webkit` or `npm run firefox`.
// The first needs `WebKitWebDriver` and the second `geckodriver`, and both need `xvfb-run`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Club, inProject } from "./club.js";
import { ON_DISK, host } from "./site.js";

const DRIVER = "http://127.0.0.1:4646";
const SAFARIS_STACK = 512 * 1024;
const DRIVERS = { webkit: "WebKitWebDriver", firefox: "geckodriver" };

const [club, laptop, site] = [new Club(), new Club(), await host()];
const env = { ...process.env, HOME: club.folder, JSC_maxPerThreadStackUsage: process.env.MUSTER_STACK ?? SAFARIS_STACK };
const driver = spawn("xvfb-run", ["-a", DRIVERS[process.argv[2]], `--port=${new URL(DRIVER).port}`], { env, detached: true, stdio: "ignore" });

async function ask(path, body, method = "POST") {
  const { value } = await (await fetch(DRIVER + path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) })).json();
  if (value?.error) throw new Error(value.message);
  return value;
}

/** Runs in the page: opens a campaign, rolls, adds a photograph, and prints everything. */
async function playAndPrint(ledger, picture, isServed) {
  const until = async (find) => {
    for (let tries = 0; !find(); tries++) {
      if (tries === 300) throw new Error(`Never ${find}: ${document.body.innerText}`);
      await new Promise((done) => setTimeout(done, 100));
    }
    return find();
  };
  const send = async (name, file) => {
    const form = await until(() => !document.body.matches(".busy, .settling") && document.querySelector(`[data-form=${name}]`));
    const before = document.getElementById("page").dataset.receipt;
    if (file) {
      const carrier = new DataTransfer();
      carrier.items.add(file);
      form.querySelector("[type=file]").files = carrier.files;
    }
    form.querySelector("button").click();
    await until(() => document.getElementById("page").dataset.receipt !== before);
  };
  // The pages' own script comes a moment after the first page.
  await until(() => (isServed || globalThis.standalone) && document.querySelector("[data-form=bring]"));
  await new Promise((done) => setTimeout(done, 1000));
  await send("bring", new File([ledger], "club.jsonl"));
  await send("roll");
  await send("note", new File([new Uint8Array(picture)], "field.png"));
  const [made, get] = [{}, (address) => (globalThis.standalone ?? window).fetch(address)];
  for (const address of ["sheets/together", "map/pdf", "map/png", "cards/pdf", "roster/pdf", "reference/pdf", "book/pdf", "book/pages", "audit/pdf"]) {
    const response = await get(`/c/club/print/${address}`);
    made[address] = response.ok && (await response.blob()).size > 10_000;
  }
  return { made, copy: await (await get("/c/club/copy")).text().then((zip) => zip.includes("club-photos/") && !zip.includes("missing")) };
}

try {
  club.muster("new", "club", "--royalist", "Rupert,Hopton", "--parliament", "Fairfax,Cromwell", "--seed", "1");
  club.playUntil("result");
  for (const battle of ["1", "2"]) club.muster("result", battle, "royalist");
  while (club.muster("status").pending[0].options[0][0] !== "roll") club.muster("auto");
  const ledger = readFileSync(join(club.folder, "ledgers", "club.jsonl"), "utf8");
  await laptop.serve();
  await sleep(3000);
  for (const url of [laptop.link, site.link, ON_DISK]) {
    const { sessionId, capabilities } = await ask("/session", { capabilities: { alwaysMatch: { timeouts: { script: 240_000 } } } });
    await ask(`/session/${sessionId}/url`, { url });
    const args = [ledger, [...readFileSync(inProject("tests/browser/trial/field.png"))], url === laptop.link];
    const { made, copy } = await ask(`/session/${sessionId}/execute/sync`, { script: `return (${playAndPrint})(...arguments)`, args });
    assert.deepEqual(Object.keys(made).filter((address) => !made[address]), []);
    assert.ok(copy, "the copy lacks its photograph");
    console.log(`${capabilities.browserName} ${capabilities.browserVersion} played and printed from ${url.split("/join/")[0]}`);
    await ask(`/session/${sessionId}`, undefined, "DELETE");
  }
} finally {
  process.kill(-driver.pid);
  site.stop();
  await Promise.all([club.close(), laptop.close()]);
}
