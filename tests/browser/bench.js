// Measures the page that needs no server, in Chromium, against the release build: `npm run bench`.

import { join } from "node:path";

import { Club, LAPTOP, launch, press } from "./club.js";
import { host, megabytesOnDisk } from "./site.js";

const IDLE_MILLISECONDS = 10_000;

const [browser, club, site] = [await launch(), new Club(), await host()];
club.muster("new", "club", "--royalist", "Rupert,Hopton", "--parliament", "Fairfax,Cromwell", "--seed", "1642");
const sheets = club.muster("auto", "--to-end").battles.filter(({ kind }) => kind === "table");

const page = await club.device(browser, LAPTOP, site.link);
await page.getByText("Open a saved copy").click();
await page.getByLabel("The copy").setInputFiles(join(club.folder, "ledgers", "club.jsonl"));
await press(page, "Open it");
const loaded = site.waitedFor();

/** Each sheet is set once, so none is remembered whole. */
function inThePage(battle) {
  return page.evaluate(async (number) => {
    const start = performance.now();
    const response = await globalThis.standalone.fetch(`/c/club/print/sheet/pdf?battle=${number}`);
    if (!response.ok) throw new Error(await response.text());
    return performance.now() - start;
  }, battle);
}

function inTheProgram(battle) {
  const start = performance.now();
  club.muster("print", "battle", String(battle));
  return performance.now() - start;
}

await page.waitForTimeout(IDLE_MILLISECONDS);
const times = [];
for (const { number } of sheets) times.push([await inThePage(number), inTheProgram(number)]);
const [first, second, ...later] = times;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (work, ours, native, ratio = ours / native) => console.log(`| ${work} | ${ours.toFixed(0)} | ${native.toFixed(0)} | ${ratio.toFixed(2)} |`);

console.log(`Before the first move it loads ${loaded.toFixed(3)} MB, gzipped.`);
console.log(`muster.html is ${megabytesOnDisk().toFixed(1)} MB.\n`);
console.log("| Setup sheet | Page, ms | Program, ms | Ratio |\n|---|---|---|---|");
row("The first, after ten idle seconds", ...first);
row("The second", ...second);
row(`The median of ${later.length} more`, median(later.map(([ours]) => ours)), median(later.map(([, native]) => native)), median(later.map(([ours, native]) => ours / native)));

site.stop();
await club.close();
await browser.close();
