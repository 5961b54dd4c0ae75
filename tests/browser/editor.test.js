// Clubs make their wars on a tablet, with no file touched: served, and with no server.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { Club, TABLET, assertUsable, heading, launch, more, playToABattle, press, seed } from "./club.js";
import { BORDERS, REGIONS, pencilMap } from "./pencil-map.js";
import { ON_DISK, download } from "./site.js";

const browser = await launch();
let club;
beforeEach(() => {
  club = new Club();
});
afterEach(() => club.close());
after(() => browser.close());

async function tablet(isServed) {
  if (isServed) await club.serve();
  return club.device(browser, TABLET, isServed ? club.link : ON_DISK);
}

const kept = (page) => page.waitForFunction(() => !document.body.matches(".unkept, .busy"));
const field = (page, label) => page.getByLabel(label, { exact: true });
const part = (page, name) => press(page, page.getByRole("navigation", { name: "The parts of the war" }).getByRole("link", { name }));

async function pick(page, select, label) {
  await select.selectOption({ label });
  await kept(page);
}

async function begin(page) {
  await page.getByLabel("A name for the campaign").fill("club");
  await field(page, "Player 1").nth(0).fill("Rupert");
  await field(page, "Player 1").nth(1).fill("Fairfax");
  await seed(page);
  await press(page, "Begin the campaign");
}

async function toNewWar(page) {
  await press(page, "Your own cards or map");
  await press(page, "Change a war, or make one");
}

/** What the page shows is all that its reader knows, and no id is among it. */
async function assertNoIds(page) {
  assert.doesNotMatch(await page.locator("main").innerText(), /pike-shot|north-midlands|region-\d|\.csv|\.toml|stat:/);
}

/** The map, the sheet or the cards, as the drawing that a page shows of them. */
async function printed(page, document) {
  await more(page, "Print");
  await press(page, page.locator("main").getByRole("link", { name: document }));
  await page.waitForFunction(() => document.querySelector("img.preview")?.naturalWidth > 0);
  return page.locator("img.preview");
}

for (const isServed of [true, false]) {
  const where = isServed ? "served" : "with no server";

  test(`five cards are corrected in a running campaign, ${where}`, async () => {
    const page = await tablet(isServed);
    await press(page, "Start a campaign");
    await press(page, "Populous");
    await begin(page);
    await playToABattle(page);
    await press(page, page.locator(".choices a"));
    const held = (await page.locator(".force .hand .number").allTextContents()).slice(0, 1);
    await more(page, "Put things right");
    await press(page, "Edit this campaign's war");
    await part(page, "Cards");
    await press(page, page.getByLabel(/Only the \d+ guesses/));
    const guesses = await page.locator(".hand .number").allTextContents();
    assert.equal(await page.locator(".guess").count(), guesses.length);
    const numbers = [...new Set([...held, ...guesses])].slice(0, 5);
    for (const number of numbers) {
      await part(page, "Cards");
      await press(page, page.locator("a.card", { has: page.locator(".number", { hasText: number }) }));
      const before = await page.locator(".printed img").getAttribute("src");
      await field(page, "Title").fill(`As printed ${number}`);
      await pick(page, field(page, "What it does").first(), "Add");
      await pick(page, field(page, "How many").first(), "3");
      await pick(page, field(page, "Which unit").first(), "Horse");
      await page.getByAltText(new RegExp(`As printed ${number}\\. Add 3 Horse`)).waitFor();
      assert.notEqual(await page.locator(".printed img").getAttribute("src"), before);
      await assertNoIds(page);
    }
    await assertUsable(page);

    await part(page, "The war");
    await press(page, "Bring them into play");
    await page.getByLabel("Why, for the record").fill("Rupert has the printed cards");
    await press(page, page.locator("[data-form=ours] button"));
    for (const choice of await page.locator(".foreseen input[value=yes]").all()) await choice.check();
    await press(page, "Make the ruling");
    await press(page, "The story");
    const story = await page.locator("main").innerText();
    for (const number of numbers) assert.match(story, new RegExp(`Card ${number} now adds 3 Horse[^.]*As printed ${number}`));
    await press(page, page.getByRole("link", { name: "Tonight", exact: true }));
    await playToABattle(page);
    await press(page, page.locator(".choices a"));
    assert.match(await page.locator(".force .hand").first().innerText(), new RegExp(`As printed ${held[0]}[^]*3 Horse`));
    assert.deepEqual(club.complaints, []);
  });

  test(`a club's own rules leave nothing of ours on the sheet, ${where}`, async () => {
    const page = await tablet(isServed);
    await toNewWar(page);
    await press(page, "Populous");
    await part(page, "The table");
    await page.getByLabel("The rules that battles are fought by").fill("Pike & Shotte");
    await pick(page, page.getByLabel("An army breaks"), "Never: our rules say when");
    await page.getByLabel("Battles have a turn limit").uncheck();
    await page.getByLabel("Terrain is dealt").uncheck();
    await assertUsable(page);
    await part(page, "Armies");
    await page.getByLabel("A column to do without").selectOption({ label: "Resolve, with its boxes" });
    await press(page, "Remove the column");
    for (const column of ["Move", "Save"]) {
      await page.getByLabel("A new column's heading").fill(column);
      await press(page, "Add the column");
    }
    for (const [name, armies, move] of [["Cornish pikemen", ["3", "0"], '6"'], ["Lobsters", ["0", "2"], '9"']]) {
      await page.getByLabel("A new kind of unit's name").fill(name);
      await press(page, "Add the kind of unit");
      for (const side of [0, 1]) await page.getByLabel("How many in its army").nth(side).fill(armies[side]);
      await field(page, "Move").fill(move);
      await field(page, "Save").fill("4+");
      await assertNoIds(page);
      await part(page, "Armies");
    }
    await assertUsable(page);
    await part(page, "The war");
    await press(page, "Start a campaign");
    await begin(page);
    await playToABattle(page);
    await press(page, page.locator(".choices a"));
    const [sheet, royalist, parliament] = await Promise.all(["main", ".force.royalist", ".force.parliament"].map((part) => page.locator(part).first().textContent()));
    assert.match(royalist, /Cornish pikemen.*6".*4\+/);
    assert.doesNotMatch(royalist, /Lobsters/);
    assert.match(parliament, /Lobsters.*9"/);
    assert.doesNotMatch(sheet, /Tilly|daylight|weather|\d turns|breaks at|Resolve/i);
    await printed(page, "Setup sheets");
    assert.deepEqual(club.complaints, []);
  });

  test(`eight regions are found on a photograph of a drawing, and the printed map tints them, ${where}`, async () => {
    const page = await tablet(isServed);
    await toNewWar(page);
    const form = page.locator("[data-form=picture]");
    await form.getByLabel("The war's name").fill("The Marches");
    await form.getByLabel("A photograph").setInputFiles(await pencilMap(page));
    await press(page, "Begin with this picture");
    for (const [nth, [name, across, down]] of REGIONS.entries()) {
      const picture = page.locator("svg.map image");
      const { width, height } = await picture.boundingBox();
      await press(page, { first: () => ({ click: () => picture.tap({ position: { x: across * width, y: down * height } }) }), click: true });
      await heading(page, `Region ${nth + 1}`);
      await field(page, "Name").fill(name);
      await heading(page, name);
      if (nth === 0 || nth === 7) await pick(page, page.getByLabel("Held at the start by"), nth === 0 ? "Reds" : "Blues");
    }
    await assertNoIds(page);
    await assertUsable(page);
    await press(page, "Back to the whole map");
    assert.equal(await page.locator("svg.map .joins").count(), BORDERS.length);
    await part(page, "The war");
    await press(page, "Start a campaign");
    await begin(page);
    assert.equal(await page.locator("svg.map .region.traced").count(), REGIONS.length);

    const colours = await (await printed(page, "The map")).evaluate((picture) => {
      const pen = Object.assign(document.createElement("canvas"), { width: 400, height: 400 }).getContext("2d");
      pen.drawImage(picture, 0, 0, 400, 400);
      const [pixels, counts] = [pen.getImageData(0, 0, 400, 400).data, { red: 0, blue: 0 }];
      for (let at = 0; at < pixels.length; at += 4) {
        if (pixels[at] > pixels[at + 1] + 25) counts.red += 1;
        if (pixels[at + 2] > pixels[at] + 8) counts.blue += 1;
      }
      return counts;
    });
    // A box round a name would be far less than this share of the page.
    assert.ok(colours.red > 1200 && colours.blue > 1200, JSON.stringify(colours));
    assert.deepEqual(club.complaints, []);
  });
}

test("bad input is refused beside its field, and nothing else is lost or overwritten", async () => {
  const page = await tablet(true);
  await toNewWar(page);
  await press(page, "Populous");
  await part(page, "Cards");
  await press(page, page.locator("a.card"));
  const cards = join(club.folder, "packs", (await page.url()).split("/")[4], "cards.csv");
  const entry = (label) => page.locator(".entry", { hasText: label });

  await field(page, "Title").pressSequentially("Old ", { delay: 30 });
  await kept(page);
  await field(page, "Title").pressSequentially("Noll: ", { delay: 150 });
  await page.getByLabel("Copies in the deck").fill("two");
  await page.locator(".pictures summary").click();
  await page.getByLabel("Bring one of your own").setInputFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("not a picture") });
  await entry("Bring one of your own").locator(".fault", { hasText: "notes.png" }).waitFor();
  await entry("Copies in the deck").locator(".fault", { hasText: "two" }).waitFor();
  await assertUsable(page);
  await page.getByLabel("Copies in the deck").fill("2");
  await page.getByLabel("Bring one of your own").setInputFiles(await pencilMap(page));
  await page.getByText("Picture: Our picture 1").waitFor();
  await kept(page);
  assert.equal(await page.locator(".fault").count(), 0);
  assert.match(await field(page, "Title").inputValue(), /Old Noll:/);

  // A spreadsheet saves the same cell, and another, while the tablet is off the network.
  await page.context().setOffline(true);
  await field(page, "Title").fill("From the tablet");
  await page.getByLabel("Text, for the players").fill("Written out of reach");
  await page.locator("#gone").waitFor();
  writeFileSync(cards, readFileSync(cards, "utf8").replace(/^11,parliament,[^,]*/m, "11,royalist,From the spreadsheet"));
  await page.context().setOffline(false);
  await entry("Title").locator(".fault", { hasText: "From the tablet" }).waitFor();
  assert.equal(await field(page, "Title").inputValue(), "From the spreadsheet");
  assert.match(readFileSync(cards, "utf8"), /^11,royalist,From the spreadsheet,.*Written out of reach/m);

  await press(page, "Take back");
  assert.equal(await page.getByLabel("Text, for the players").inputValue(), "");
  await press(page, "Make again");
  assert.equal(await page.getByLabel("Text, for the players").inputValue(), "Written out of reach");
  await part(page, "The war");
  assert.equal(readFileSync(await download(page, "Print the cards"), "latin1").slice(0, 5), "%PDF-");
});

test("a region is outlined by its corners, and its borders are tapped", async () => {
  const page = await tablet(true);
  await toNewWar(page);
  await page.getByLabel("A photograph").setInputFiles(await pencilMap(page));
  await press(page, "Begin with this picture");
  const tap = async ([across, down]) => {
    const { x, y, width, height } = await page.locator("svg.map image").boundingBox();
    await page.touchscreen.tap(x + across * width, y + down * height);
  };
  for (const left of [0.1, 0.6]) {
    await part(page, "Map");
    await press(page, "Add a region by its corners");
    await page.locator("svg.map").scrollIntoViewIfNeeded();
    for (const corner of [[left, 0.2], [left + 0.2, 0.2], [0.5, 0.9]]) await tap(corner);
    await page.getByRole("button", { name: "Not that one" }).click();
    for (const corner of [[left + 0.2, 0.5], [left, 0.5]]) await tap(corner);
    await press(page, "That is all its corners");
  }
  assert.equal(await page.locator("svg.map .joins").count(), 0);
  await press(page, "Set its borders");
  await page.locator("svg.map").scrollIntoViewIfNeeded();
  await tap([0.15, 0.25]);
  await page.locator("svg.map .joins").waitFor({ state: "attached" });
  assert.ok(await field(page, "Region 1").and(page.locator("input")).isChecked());
  assert.match(readFileSync(join(club.folder, "packs/our-war/regions.csv"), "utf8"), /region-1,Region 1,region-2,"(\d+ \d+; ){3}\d+ \d+"/);
});

test("a real card is picked by its title, and a number that is typed is confirmed by one", async () => {
  club.muster("new", "club", "--royalist", "Rupert", "--parliament", "Fairfax", "--seed", "1");
  club.playUntil("cards");
  const page = await tablet(true);
  await press(page, page.locator("a.panel"));
  await page.getByText("We drew real cards").click();
  const typed = page.getByLabel("The cards, by number or name");
  await typed.fill("14");
  await page.getByText("Muster's card 14 is The Assessment.").waitFor();
  await page.getByLabel("Or pick each by its title").selectOption("11 Cromwell's Ironsides");
  assert.equal(await typed.inputValue(), "14, 11 Cromwell's Ironsides");
});

test("with no server, a KML map begins a war, and a campaign's files come for a binder and a card printer", async () => {
  const page = await tablet(false);
  await toNewWar(page);
  const area = (name, west) => `<Placemark><name>${name}</name><Polygon><coordinates>${west},0 ${west + 1},0 ${west + 1},1 ${west},1 ${west},0</coordinates></Polygon></Placemark>`;
  await page.getByText("From a downloaded map").click();
  await page.getByLabel("KML").setInputFiles({ name: "ours.kml", mimeType: "text/xml", buffer: Buffer.from(`<kml>${area("Fen", 0)}${area("Wold", 1)}</kml>`) });
  await press(page, "Begin with this map");
  await assertUsable(page);
  await press(page, "I have read that");
  await part(page, "The war");
  await press(page, "Start a campaign");
  await begin(page);
  for (const [paper, label, choice, files] of [
    ["The campaign book", "Pages", "stapled", ["book-inside.pdf", "book-cover.pdf"]],
    ["Cards", "To be printed by", "mpc", ["front-01.png", "back.png", "read-me.txt"]],
  ]) {
    await printed(page, paper);
    await page.getByLabel(label).selectOption(choice);
    await page.getByText("Download its files").waitFor();
    const bytes = readFileSync(await download(page, "Download its files"));
    for (const file of files) assert.ok(bytes.includes(file), file);
  }
  assert.deepEqual(club.complaints, []);
});
