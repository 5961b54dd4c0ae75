// Muster in one page: the same campaigns and papers as the program's, and nothing lost that was shown.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { Club, LAPTOP, PHONE, assertUsable, heading, inProject, launch, more, playToABattle, press, reaches, seed } from "./club.js";
import { LATER, ON_DISK, download, host, megabytesOnDisk } from "./site.js";

const browser = await launch();
let club;
let site;

beforeEach(async () => {
  [club, site] = [new Club(), await host()];
});
afterEach(() => {
  site.stop();
  return club.close();
});
after(() => browser.close());

async function found(page) {
  await press(page, "Start a campaign");
  await press(page, "Populous");
  await page.getByLabel("A name for the campaign").fill("club");
  await page.getByLabel("Player 1", { exact: true }).nth(0).fill("Rupert");
  await page.getByLabel("Player 1", { exact: true }).nth(1).fill("Fairfax");
  await seed(page);
  await press(page, "Begin the campaign");
}

async function openResult(page) {
  await press(page, page.locator(".choices a"));
  await page.getByRole("link", { name: "Result", exact: true }).click();
}

async function bring(page, name, path) {
  await page.getByText("Open a saved copy").click();
  await page.getByLabel("The copy").setInputFiles({ name, mimeType: "application/octet-stream", buffer: readFileSync(path) });
  await press(page, "Open it");
}

async function assertVerifies(page) {
  await more(page, "Settle a dispute");
  await press(page, page.locator("main a[href$='/check']"));
  await page.getByText(/is consistent/).waitFor();
}

const receipt = (page) => page.locator("#page[data-receipt]").getAttribute("data-receipt");
const roll = (page) => page.getByRole("button", { name: /^Roll/ }).first();

async function newTab(page, address = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await receipt(tab);
  return tab;
}

/** Waits until one edition is kept whole, and no other. */
async function isKept(page, edition = "") {
  const isWhole = async (name) => {
    const names = await caches.keys();
    await navigator.serviceWorker.ready;
    return names.length === 1 && names[0].endsWith(name) && (await (await caches.open(names[0])).keys()).length === 5;
  };
  for (let tries = 0; !(await page.evaluate(isWhole, edition)); tries++) {
    assert.ok(tries < 300, `${await page.evaluate(() => caches.keys())}`);
    await page.waitForTimeout(200);
  }
}

async function assertPrints(page) {
  await more(page, "Print");
  await press(page, "The map");
  assert.equal(readFileSync(await download(page, "Download the PDF"), "latin1").slice(0, 4), "%PDF");
}

function assertSameAsTheProgram(printed, ...document) {
  const [native] = club.muster("print", ...document).files;
  assert.ok(readFileSync(printed).equals(readFileSync(join(club.folder, native))), `${document} differs`);
}

test("from a disk it plays and prints, and a campaign goes to the program and back with its photograph", async () => {
  const page = await club.device(browser, LAPTOP, ON_DISK);
  await found(page);
  await playToABattle(page);
  await openResult(page);
  await page.getByLabel("Royalists (Rupert)").check();
  await page.locator("#result").getByLabel("Photographs").setInputFiles({ name: "field.png", mimeType: "image/png", buffer: await page.screenshot() });
  await press(page, page.getByRole("button", { name: "Record the result" }));
  await page.getByText(/steps not yet in a saved copy/).waitFor();
  const copy = await download(page, "Save a copy");
  await page.locator(".unsaved").waitFor({ state: "detached" });

  await club.serve();
  const program = await club.device(browser, LAPTOP);
  await bring(program, "club.zip", copy);
  assert.equal(club.muster("verify", "--receipt", await receipt(page)).ok, true);
  await more(page, "Print");
  await press(page, "One battle's sheet");
  await page.getByLabel("The battle").selectOption("1");
  await page.waitForURL(/battle=1/);
  await page.waitForFunction(() => document.querySelector(".preview").naturalWidth > 0);
  assertSameAsTheProgram(await download(page, "Download the PDF"), "battle", "1");
  await more(page, "Print");
  await press(page, "The campaign book");
  assertSameAsTheProgram(await download(page, "Download the PDF"), "book");

  copyFileSync(inProject("docs/images/map.png"), join(club.folder, "wall.png"));
  club.muster("note", "The map on the wall", "--battle", "1", "--photo", "wall.png");
  await program.goto(`${club.origin}/c/club/print`);
  const back = await download(program, "Save a copy");
  await press(page, page.locator(".brand"));
  await bring(page, "club.zip", back);
  await heading(page, "Brought up to date");
  await press(page, "Go to the campaign");
  assert.equal(await receipt(page), club.muster("receipt").receipt);
  await page.goto(`${page.url()}battles/1`);
  await page.waitForFunction(() => [...document.querySelectorAll("#result .photo")].filter((photo) => photo.naturalWidth > 0).length === 2);
  await assertVerifies(page);
  assert.deepEqual(club.complaints, []);
});

test("what a newcomer waits for stays small", async () => {
  await found(await club.device(browser, PHONE, site.link));
  assert.ok(site.waitedFor() < 1.7, `${site.waitedFor()} MB from a host`);
  assert.ok(megabytesOnDisk() < 20, `${megabytesOnDisk()} MB in one file`);
});

test("from a host it gets Typst while the players are busy, and then needs no network", async () => {
  const page = await club.device(browser, PHONE, site.link);
  await found(page);
  await playToABattle(page);
  await assertUsable(page);
  await isKept(page);
  assert.ok(site.served.every(({ method, body }) => method === "GET" && body));

  site.stop();
  await page.context().setOffline(true);
  const later = await newTab(page);
  await page.close();
  await press(later, "Tonight");
  await openResult(later);
  await later.getByLabel("Royalists (Rupert)").check();
  await press(later, later.getByRole("button", { name: "Record the result" }));
  await later.getByRole("link", { name: "Set up" }).click();
  await press(later, "Print its sheet");
  assert.equal(readFileSync(await download(later, "Download the PDF"), "latin1").slice(0, 4), "%PDF");
  assert.deepEqual(club.complaints, []);
});

test("it can be installed, and prints with no network after an update, whether or not that finished", async () => {
  const page = await club.device(browser, PHONE, site.link);
  await found(page);
  await isKept(page);
  const inspector = await page.context().newCDPSession(page);
  const { errors, data } = await inspector.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  const edition = () => page.locator("body").getAttribute("data-edition");
  const withNoAnswer = async () => {
    site.state.stalls = /./;
    await page.reload();
    await assertPrints(page);
    return edition();
  };

  Object.assign(site.state, { isUpdated: true, stalls: /^typst/ });
  await page.reload();
  await receipt(page);
  assert.equal(await edition(), LATER);
  assert.notEqual(await withNoAnswer(), LATER);

  site.state.stalls = undefined;
  await page.reload();
  await isKept(page, LATER);
  assert.equal(await withNoAnswer(), LATER);
});

test("a browser that cannot unpack its parts plays and prints, and a connection that is dropped is made again", async () => {
  const page = await club.device(browser, PHONE, "about:blank");
  await page.addInitScript(() => {
    delete window.DecompressionStream;
    const transaction = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...words) {
      if (this.name === "muster") window.connection = this;
      return transaction.apply(this, words);
    };
  });
  await page.goto(site.link);
  await found(page);
  await page.evaluate(() => window.connection.close());
  await press(page, roll(page));
  await assertPrints(page);
  assert.equal(await page.locator("#alarms p").count(), 0);
  assert.ok(site.served.every(({ name }) => !name.endsWith(".bin")));
});

test("a copy is saved from a new tab, the first tab is told, and the example bears its own papers out", async () => {
  const page = await club.device(browser, LAPTOP, site.link);
  await found(page);
  const [address, tab] = [await page.locator(".unsaved a").evaluate((link) => link.href), await page.context().newPage()];
  const [file] = await Promise.all([tab.waitForEvent("download"), tab.goto(address)]);
  assert.equal(club.muster("open", await file.path()).receipt, await receipt(tab));
  await page.locator(".unsaved").waitFor({ state: "detached" });

  const example = await newTab(page, `${site.link}#/c/~example/print/book`);
  const printed = club.muster("open", await download(example, "Download the PDF")).receipt;
  assert.equal(await receipt(example), printed);
});

test("a copy is still given when the browser has lost the photographs", async () => {
  const page = await club.device(browser, LAPTOP, site.link);
  await found(page);
  await page.getByText("Add a note or photographs").click();
  await page.getByLabel("Photographs").setInputFiles(inProject("tests/browser/trial/field.png"));
  await press(page, "Add it");
  await page.reload();
  const shown = await receipt(page);
  await (await page.context().newCDPSession(page)).send("Storage.clearDataForOrigin", { origin: new URL(site.link).origin, storageTypes: "indexeddb" });
  await page.getByText("storage has failed").waitFor();
  assert.equal(club.muster("open", await download(page, "Save a copy")).receipt, shown);
});

test("a doubting player checks a campaign book on a phone", async () => {
  club.muster("new", "club", "--royalist", "Rupert", "--parliament", "Fairfax", "--seed", "1");
  const held = club.muster("next").receipt;
  const [book, map] = ["book", "map"].map((document) => join(club.folder, club.muster("print", document).files[0]));
  const page = await club.device(browser, PHONE, site.link);
  await bring(page, "map.pdf", map);
  await page.getByText("No campaign can be read from map.pdf").waitFor();
  await page.reload();
  await bring(page, "book.pdf", book);
  assert.equal(await receipt(page), held);
  await assertVerifies(page);
});

for (const place of ["a disk", "a host"]) {
  test(`from ${place}, a closed tab loses nothing, and two tabs cannot fork a campaign`, async () => {
    const first = await club.device(browser, LAPTOP, place === "a disk" ? ON_DISK : site.link);
    await found(first);
    const second = await newTab(first);
    await Promise.all([first, second].map((tab) => roll(tab).evaluate((button) => new Promise((done) => setTimeout(() => done(button.click()), 1000 - (Date.now() % 1000))))));
    for (const tab of [first, second]) await tab.locator("#page[data-receipt]:not([data-receipt^='1-'])").waitFor();
    await Promise.all([first, second].map((tab) => tab.waitForFunction(() => !document.body.matches(".busy, .settling"))));
    // Both rolls may have counted, and the second tab must have seen the later.
    await reaches(second, Math.max(...(await Promise.all([first, second].map(receipt))).map((code) => parseInt(code))));
    await playToABattle(second);
    const [shown, address] = [await receipt(second), second.url()];
    await reaches(first, parseInt(shown));
    assert.equal(await first.locator("#alarms p").count(), 0);
    await Promise.all([first.close(), second.close()]);
    const third = await newTab(first, address);
    assert.equal(await receipt(third), shown);
    await assertVerifies(third);
  });
}

test("when storage fills, no dice are shown until the players choose to go on without it", async () => {
  const page = await club.device(browser, LAPTOP, site.link);
  await found(page);
  const before = await receipt(page);
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    // As a full disk does: the write is taken, and the transaction then fails.
    IDBObjectStore.prototype.put = function (value, key) {
      const request = put.call(this, value, key);
      if (key === "writes") request.onsuccess = () => this.transaction.abort();
      return request;
    };
  });
  await roll(page).click();
  await page.getByText("storage has failed").waitFor();
  assert.equal(await receipt(page), before);
  assert.equal(readFileSync(await download(page, "Save a copy"), "latin1").slice(0, 2), "PK");

  await page.getByRole("button", { name: "Play on without it" }).click();
  await page.waitForFunction(() => !document.body.matches(".settling"));
  await playToABattle(page);
  await page.getByText("Nothing is being stored").waitFor();
  const shown = await receipt(page);
  await page.locator(".brand").evaluate((link) => link.click());
  await heading(page, "Campaigns");
  const isAsked = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await isAsked());
  const copy = await download(page, "Save club");
  assert.ok(!(await isAsked()));
  const elsewhere = await club.device(browser, LAPTOP, site.link);
  await bring(elsewhere, "club.zip", copy);
  assert.equal(await receipt(elsewhere), shown);
});

test("a browser that refuses storage says so before play begins", async () => {
  const page = await club.device(browser, PHONE, "about:blank");
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  await page.goto(site.link);
  await heading(page, "Run a map campaign");
  await page.getByText("storage has failed (Access is denied)").waitFor();
  await page.getByRole("button", { name: "Play on without it" }).click();
  await found(page);
  await press(page, roll(page));
  assert.match(await receipt(page), /^2-/);
});

test("what release 1.1 kept in a browser opens whole, with its photograph, ticks and keys", async () => {
  const frozen = JSON.parse(readFileSync(inProject("tests/fixtures/release-1.1/browser-storage.json")));
  const page = await club.device(browser, LAPTOP, "about:blank");
  // An empty page of the same site, with an icon so that the browser asks the host for none.
  await page.route("**/empty", (route) => route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }));
  await page.goto(`${site.link}empty`);
  await page.evaluate(async ({ files, localStorage: kept }) => {
    Object.assign(localStorage, kept);
    const opening = indexedDB.open("muster", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("files");
      const decoded = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      for (const [path, { number, blob, bytes }] of Object.entries(files)) {
        store.put(number ?? (blob ? new Blob([decoded(blob)]) : decoded(bytes)), path);
      }
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
  }, frozen);

  await page.goto(`${site.link}#/c/club/battles/1`);
  assert.equal(await receipt(page), frozen.receipt);
  await page.getByText("1 step not yet in a saved copy").waitFor();
  await page.getByRole("link", { name: "Result", exact: true }).click();
  await page.locator("#result .photo").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("#result .photo").naturalWidth > 0);
  await page.getByRole("link", { name: "Fight", exact: true }).click();
  assert.ok(await page.getByRole("group", { name: "Turns played" }).getByLabel("2", { exact: true }).isChecked());
  await assertVerifies(page);

  const sealed = await newTab(page, `${site.link}#/c/sealed/`);
  await sealed.getByLabel("Secure the Region").check();
  await press(sealed, "Seal this action");
  await sealed.locator(".log").getByText("Advance Aggressively").first().waitFor();
  await sealed.locator("[data-form=roll]").getByLabel("A new phrase").fill("oak apple");
  await press(sealed, sealed.locator("[data-form=roll] button"));
  assert.match(await receipt(sealed), /^5-/);
  assert.deepEqual(club.complaints, []);
});
