// Takes the guide's pictures of the app: `npm run pictures`. It needs ImageMagick.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { Club, LAPTOP, PHONE, inProject, launch, press } from "./club.js";

const [club, browser] = [new Club(), await launch()];

/** Keeps some screenshots as one small picture, side by side. */
function keep(name, ...shots) {
  const gaps = shots.length > 1 ? ["-bordercolor", "#cfc6b6", "-border", "6"] : [];
  execFileSync("convert", [...shots, ...gaps, "+append", "+dither", "-colors", "255", "-strip", `PNG8:${inProject(`docs/images/${name}.png`)}`]);
}

async function shoot(page, name = "shot", part = page) {
  const path = join(club.folder, `${name}.png`);
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => document.fonts.ready);
  await part.screenshot({ path, animations: "disabled" });
  return path;
}

async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(club.origin + address);
  return page;
}

try {
  await club.serve();
  const [laptop, phone] = [await club.device(browser, LAPTOP), await club.device(browser, PHONE)];
  await (await visit(laptop, "/new?game=populous")).getByLabel("A name for the campaign").fill("Thursday nights");
  for (const [nth, name] of ["Rupert", "Fairfax", "Hopton", "Cromwell"].entries()) await laptop.getByLabel(`Player ${1 + (nth >> 1)}`, { exact: true }).nth(nth % 2).fill(name);
  keep("founding", await shoot(laptop));

  club.muster("new", "Thursday nights", "--side", "Royalists=Rupert,Hopton", "--side", "Parliament=Fairfax,Cromwell", "--seed", "1642");
  const campaign = "/c/Thursday%20nights";
  const fight = () => {
    club.playUntil("result");
    club.muster("status").pending.forEach(({ battle }, nth) => club.muster("result", String(battle), ["royalists", "parliament"][nth % 2]));
  };
  fight();
  club.playUntil("attack");
  const [[, target]] = club.muster("status").pending[0].options;
  keep("table", await shoot(await visit(laptop, `${campaign}/?target=${target}`)));

  club.playUntil("result");
  const views = [];
  for (const view of ["setup", "fight", "result"]) {
    const tab = (await visit(phone, `${campaign}/battles/3#${view}`)).getByText("Set up", { exact: true }).first();
    await phone.waitForLoadState("networkidle");
    await tab.evaluate((first) => window.scrollBy(0, first.getBoundingClientRect().top - 12));
    views.push(await shoot(phone, view));
  }
  keep("battle", ...views);
  keep("dispute", await shoot(await visit(laptop, `${campaign}/disputes?battle=3`)));
  keep("printing", await shoot(await visit(laptop, `${campaign}/print`)));

  const form = (await visit(laptop, `${campaign}/right#amend`)).locator("[data-form=amend]");
  await form.locator("[name=battle]").selectOption("1");
  await form.locator("[name=winner]").selectOption("parliament");
  await form.getByLabel("Why, for the record").fill("The wrong winner was tapped");
  await press(laptop, form.getByRole("button", { name: "See what it would change" }));
  keep("ruling", await shoot(laptop, "ruling", laptop.locator(".foreseen")));

  club.muster("pack", "export", "populous", "packs/ours");
  keep("editor", await shoot(await visit(laptop, "/wars/ours/cards/26")));
} finally {
  await club.close();
  await browser.close();
}
