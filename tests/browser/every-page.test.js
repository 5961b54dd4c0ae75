// Every kind of page, with twelve long names, on a phone, a tablet and a laptop.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { Club, LAPTOP, PHONE, TABLET, assertUsable, launch } from "./club.js";

const TEAMS = [
  "--royalist",
  "Prince Rupert of the Rhine,Sir Ralph Hopton of Witham,William Cavendish of Newcastle,Sir Marmaduke Langdale,Lord George Goring,Sir Jacob Astley",
  "--parliament",
  "Sir Thomas Fairfax,Oliver Cromwell of Huntingdon,Robert Devereux Earl of Essex,Sir William Waller,Philip Skippon,Edward Montagu of Manchester",
];
const browser = await launch();
const club = new Club();
after(async () => {
  await club.close();
  await browser.close();
});

/** Founds a campaign that is named after the step that it stops at. */
function stopAt(step, ...settings) {
  const muster = (...words) => club.muster("-l", `ledgers/${step}.jsonl`, ...words);
  let status = muster("new", step, ...TEAMS, "--seed", "7", ...settings);
  while (status.pending[0].step !== step) status = muster(...status.pending[0].options[0]);
  return `/c/${step}/`;
}

const tables = [stopAt("initiative"), stopAt("attack"), stopAt("recruit", "--rules", "marching"), stopAt("action", "--set", "pre-battle=on")];
const fought = stopAt("result");
const places = ["", "battles", "battles/1", "battles/1#fight", "battles/1#result", "more", "help", "room", "history?at=20", "disputes", "disputes?battle=1", "dice", "check", "right", "undo", "print", "print/cards", "print/book", "print/map?poster=2", "forecast?campaigns=25&stopped=yes", "share"];
const addresses = ["/", "/guide", "/new", "/new?game=populous", "/packs", "/new-pack", "/new?game=populous&war=thirty-years", stopAt("terrain", "--war", "southern-campaign"), "/c/~example/", ...tables, `${tables[1]}?target=wales`, ...places.map((place) => fought + place)];
addresses.push(`${fought}roster`, `${fought}tell`, ...["roster", "roster?who=ruperts-own", "tell", "tell?battle=1", "battles/1#result", "print/dispatch", "print/report"].map((place) => `/c/~example/${place}`));
club.muster("pack", "export", "populous", "packs/ours");
addresses.push("/new?ours=ours", ...["", "cards", "cards/26", "units", "units/horse", "units/horse/remove", "sides", "regions", "regions/wales", "table", "terrain", "house-rules", "events", "roster"].map((place) => `/wars/ours/${place}`));
club.muster("demo", "--rules", "open", "--out", "demo");
copyFileSync(join(club.folder, "demo", "demo.jsonl"), join(club.folder, "ledgers", "salt.jsonl"));
club.muster("pack", "export", "open", "packs/own");
addresses.push("/new?game=open", stopAt("umpire", "--rules", "open"), ...["", "battles/1", "more", "disputes?tally=silver", "print"].map((place) => `/c/salt/${place}`), "/wars/own/", "/wars/own/tables");
await club.serve();

for (const viewport of [PHONE, TABLET, LAPTOP]) {
  test(`every page is usable at ${viewport.width} pixels`, async () => {
    const page = await club.device(browser, viewport);
    for (const address of addresses) {
      await page.goto("about:blank");
      await page.goto(club.origin + address);
      await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
      await assertUsable(page);
    }
    assert.deepEqual(club.complaints, []);
  });
}

test("a first visit loads under 500 KB, and nothing from elsewhere", async () => {
  const page = await club.device(browser, PHONE, "about:blank");
  const loaded = [];
  page.on("requestfinished", (request) => loaded.push(request));
  await page.request.get(club.link);
  await page.goto(club.origin + fought);
  await page.evaluate(() => document.fonts.ready);
  const sizes = await Promise.all(loaded.map((request) => request.sizes()));
  assert.ok(loaded.some((request) => request.resourceType() === "font"));
  assert.ok(loaded.every((request) => request.url().startsWith(club.origin)));
  assert.ok(sizes.reduce((sum, size) => sum + size.responseBodySize, 0) < 500_000);
});
