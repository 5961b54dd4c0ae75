// A club keeps a campaign under its own rules, from the first page to the book, and makes no ruling.

import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";

import { Club, PHONE, assertUsable, launch, more, press, seed } from "./club.js";
import { ON_DISK } from "./site.js";

const browser = await launch();
let club;
beforeEach(() => {
  club = new Club();
});
afterEach(() => club.close());
after(() => browser.close());

const tonight = (page) => press(page, page.getByRole("link", { name: "Tonight", exact: true }));
const part = (page, name) => press(page, page.getByRole("navigation", { name: "The parts of the war" }).getByRole("link", { name }));
const kept = (page) => page.waitForFunction(() => !document.body.matches(".unkept, .busy"));

async function phone(isServed) {
  if (isServed) await club.serve();
  return club.device(browser, PHONE, isServed ? club.link : ON_DISK);
}

/** Opens the form that has this button, fills it in by its labels, and sends it. */
async function send(page, button, answers) {
  const form = page.locator("form", { has: page.locator("button", { hasText: button }) });
  const fold = page.locator("details:not([open])", { has: form });
  if (await fold.count()) await fold.locator("> summary").click();
  for (const [label, answer] of Object.entries(answers)) {
    const input = form.getByLabel(label).first();
    if (answer === true) await input.check();
    else if (await input.evaluate((it) => it.matches("select"))) await input.selectOption({ label: answer });
    else await input.fill(answer);
  }
  await press(page, form.getByRole("button", { name: button }));
}

async function begin(page, players) {
  await page.getByLabel("A name for the campaign").fill("club");
  for (const [nth, player] of players.entries()) await page.getByLabel("Player 1", { exact: true }).nth(nth).fill(player);
  await seed(page);
  await press(page, "Begin the campaign");
}

async function print(page, paper) {
  await more(page, "Print");
  await press(page, page.locator("main").getByRole("link", { name: paper }));
  await page.waitForFunction(() => document.querySelector("img.preview")?.naturalWidth > 0);
}

for (const isServed of [true, false]) {
  const where = isServed ? "served" : "with no server";

  test(`two names are enough for a setup sheet, ${where}`, async () => {
    const page = await phone(isServed);
    await press(page, "Start a campaign");
    await press(page, "Our own rules");
    await page.getByLabel("What it is called").first().fill("Romans");
    await begin(page, ["Rupert", "Fairfax"]);
    await send(page, "Set up the battle", { Where: "Cannae", "The army of the Romans": "4 Legions" });
    assert.match(await page.locator("main").textContent(), /Cannae/);
    await print(page, "Setup sheets");
    assert.deepEqual(club.complaints, []);
  });
}

test("half months of 1776 are played to the book, with rules and a table from the editor", async () => {
  const page = await phone(true);
  await press(page, "Your own cards or map");
  await press(page, "Change a war, or make one");
  await press(page, "Our own rules");
  await part(page, "Sides");
  for (const [nth, name] of ["British", "Patriots"].entries()) {
    await page.getByLabel("Name", { exact: true }).nth(nth).fill(name);
    await kept(page);
  }
  await part(page, "Rules and tables");
  await page.getByLabel("Your rules").fill("# Each half month\nBattle: There is one on 4 or more.");
  await kept(page);
  await press(page, "Tables to roll on");
  await send(page, "Add the table", { "A new table's name": "Weather" });
  await page.getByLabel("A line for each result").fill("1-2: Rain\n4-6: Fair");
  await page.getByText("no row is for 3").first().waitFor();
  await page.getByLabel("A line for each result").fill("1-2: Rain\n3-6: Fair");
  await page.getByText("no row is for 3").first().waitFor({ state: "detached" });
  await assertUsable(page);
  await part(page, "The war");
  await press(page, "Start a campaign");
  await begin(page, ["Howe", "Washington"]);

  const places = ["Long Island", "White Plains", "Trenton"];
  for (let half = 0, fought = 0; fought < places.length; half += 1) {
    const month = new Date(1776, 4 + Math.floor(half / 2)).toLocaleString("en", { month: "long", year: "numeric" });
    await send(page, "Begin it", { "What it is called": `${half % 2 ? "Late" : "Early"} ${month}` });
    await send(page, /^Roll$/, { "What it is for": "whether there is a battle" });
    if (club.muster("audit").rolls.at(-1).face < 4) continue;

    await send(page, "Set up the battle", { Where: places[fought], "The army of the British": "4 Regulars", "The army of the Patriots": "5 Militia" });
    fought += 1;
    await page.goto(`${club.origin}/c/club/battles/${fought}#fight`);
    await send(page, "Roll on it", {});
    await page.goto(`${club.origin}/c/club/battles/${fought}`);
    assert.match(await page.locator("main").innerText(), /Weather[^]*(Rain|Fair)/);
    await assertUsable(page);
    await page.locator(".views a[href='#result']").click();
    const winner = fought === 1 ? "British" : "Patriots";
    await page.locator("summary:visible", { hasText: "margin, turns and losses" }).click();
    await page.getByLabel("The victory was").selectOption("clear");
    await page.getByRole("radio", { name: winner }).check();
    await press(page, "Record the result");
    await tonight(page);
    await send(page, "Record the change", { "What is counted": "Victories", Whose: winner, "A number": "1" });
  }
  await press(page, page.locator(".tally a", { hasText: "Patriots" }));
  assert.match(await page.locator("main").innerText(), /Victories of the Patriots stands at 2/);
  await tonight(page);
  await send(page, "End it", { Patriots: true });
  await print(page, "The campaign book");

  const [{ over, winner, battles }, { ok, rulings }] = [club.muster("status"), club.muster("verify")];
  assert.deepEqual([over, winner, battles.map(({ place }) => place), ok, rulings], [true, "parliament", places, true, []]);
  assert.deepEqual(club.complaints, []);
});
