// A club night at random: people type, tap, reload, sleep and go offline, and the pages' four rules are held to.

import { readFileSync } from "node:fs";

import { inProject } from "../club.js";

export const PLAYERS = ["Rupert", "Hopton", "Fairfax", "Cromwell"];

const PICTURE = readFileSync(inProject("tests/browser/trial/field.png"));
/** The forms of ordinary play. Those that talk bear on nobody's move. */
const TALK = ["note", "free-roll"];
const MOVES = "form:is([data-form=roll], [data-form=choose], [data-form^=secret-], [data-form=open], [data-form=result], [data-form=chance])";
const TARGETS = ".map a[href*='target=']";
const SENDS = "button:not([type=button])";
const TABLE_TALK = `form:is(${TALK.map((form) => `[data-form=${form}]`)})`;
const TURNOUT = "form:is([data-form^=away], [data-form^=back], [data-form^=second-])";

/** Mulberry32. */
function randomFrom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export class Night {
  /** Each starts with the rule that was broken. */
  faults = [];
  /** How often each thing was done, so that a test can tell that the night was a busy one. */
  done = {};
  #lastBearing = 0;
  #made = 0;

  constructor(devices, seed, isServed) {
    Object.assign(this, { devices, isServed, random: randomFrom(seed) });
  }

  async play(turns) {
    const weights = { move: 12, write: 4, photograph: 2, tick: 2, talk: 2, talkOverAMove: 1, turnout: 1, wander: 2, reload: 1, rehome: 1, offline: Number(this.isServed) };
    const deeds = Object.entries(weights).flatMap(([deed, weight]) => Array(weight).fill(deed));
    for (this.turn = 1; this.turn <= turns; this.turn += 1) {
      const [device, deed] = [this.#pick(this.devices), this.#pick(deeds)];
      this.doing = `${device.name}, turn ${this.turn}, ${deed}`;
      if (this.random() < 0.8) await this.#wake(device);
      await this[deed](device);
      await this.#holdsAll(device);
    }
    for (const device of this.devices) {
      this.doing = `${device.name}, at the end`;
      await this.#wake(device);
      await this.#holdsAll(device);
    }
  }

  #pick(things) {
    return things[Math.floor(this.random() * things.length)];
  }

  async #any(within, selector) {
    return this.#pick(await within.locator(selector).all());
  }

  #fault(rule, what) {
    this.faults.push(`${rule}: ${what} (${this.doing})`);
  }

  #count(deed) {
    this.done[deed] = (this.done[deed] ?? 0) + 1;
  }

  async #wake(device) {
    const caret = () => device.page.evaluate(() => {
      const field = document.querySelector("textarea:focus");
      const { top } = field?.getBoundingClientRect() ?? {};
      return top >= 0 && top < innerHeight ? { top, canScroll: scrollY > 0 && scrollY + innerHeight < document.documentElement.scrollHeight - 1 } : undefined;
    });
    const before = await caret();
    await device.wake();
    const after = await caret();
    const isCalledAway = (await device.page.locator(".homeless").count()) > 0;
    if (before && after?.canScroll && !isCalledAway && Math.abs(after.top - before.top) > 2) this.#fault("Unseen", "the page jumped under the writer");
    const told = await device.page.evaluate(() => document.querySelector(".prompt, .due h1")?.textContent ?? "");
    const isOver = /\b(won|wins?|over|drawn?)\b/.test(told) && !/\bto\b/.test(told);
    if (!isOver && !new RegExp(`^You|${PLAYERS.join("|")}`).test(told)) this.#fault("Untold", `it says "${told}"`);
  }

  async #holdsAll(device) {
    const isMissing = async () => {
      const held = await device.holdings();
      return [...device.owed].filter((thing) => !held.includes(thing));
    };
    // Photographs come back from storage in their own time.
    for (let tries = 0; tries < 20 && (await isMissing()).length > 0; tries += 1) await device.page.waitForTimeout(25);
    for (const thing of await isMissing()) {
      this.#fault("Lost", thing);
      device.owed.delete(thing);
    }
    const { form, value, address } = device.ticked ?? {};
    const boxes = device.page.url().split("#", this.isServed ? 1 : 2).join("#") === address ? device.page.locator(`${form} [value="${value}"]:is([type=radio], [type=checkbox])`) : undefined;
    if (!(await boxes?.count())) device.ticked = undefined;
    else if (!(await boxes.first().isChecked())) {
      this.#fault("Lost", `the tick at ${value}`);
      device.ticked = undefined;
    }
    if ((await device.page.locator("#page a[href]").count()) === 0) this.#fault("Dead", "no way on from the page");
    const isStuck = await device.page.evaluate(([mute, targets]) => document.querySelector(mute) && !document.querySelector(targets), [`${MOVES}:not(:has(${SENDS}))`, TARGETS]);
    if (isStuck) this.#fault("Dead", "a move has no button, and nothing to pick on the map");
  }

  async #goTo(device, selector) {
    const link = await this.#any(device.page, selector);
    if (link && !device.isOffline) await device.tap(link);
    if (link && (await device.page.locator(".refusal").count()) > 0 && !device.isOffline) this.#fault("Dead", `a link of ${selector} was refused`);
    return link;
  }

  #toTable(device) {
    return this.#goTo(device, `header nav a[href$="${device.table}"]`);
  }

  /** Fills in what a form needs and presses one of its buttons. Whatever was written in it is then owed by the record. */
  async #send(device, form, button) {
    await device.reveal(form);
    const id = (await form.getAttribute("data-form")) ?? "note";
    if ((await form.locator("[type=radio]:checked").count()) === 0) await (await this.#any(form, "[type=radio]"))?.check();
    for (const field of await form.locator("input[required]:not([type=radio]), [name=text]").all()) {
      if (!(await field.inputValue())) await field.fill(`Remark ${(this.#made += 1)}`);
    }
    button ??= await this.#any(form, SENDS);
    const carried = await form.evaluate((sent) => sent.textContent + [...sent.querySelectorAll("textarea, [type=file]")].map((field) => [field.value, ...[...(field.files ?? [])].map((file) => file.name)]));
    const things = [...device.owed].filter((thing) => carried.includes(thing));
    if (device.isOffline) return device.tap(button);
    const [seen, before] = [await device.seen(), await device.latest()];
    if (this.random() < 0.08) await this.#tapSlowly(device, button);
    else await device.tap(button);
    const after = await device.latest();
    for (const other of this.devices.filter(({ owed }) => owed === device.owed)) other.ticked = undefined;
    if (after.number === before.number) {
      const refusal = (await device.page.locator(".refusal").allTextContents()).join().slice(0, 120);
      const mayBeStale = seen < this.#lastBearing && !TALK.includes(id);
      if (!mayBeStale) this.#fault("Dead", `${id} was offered, and ${refusal ? `refused: ${refusal}` : "did nothing"}`);
      return this.#count("refused");
    }
    this.#count(id.replace(/^(secret|away|back|second).*/, "$1"));
    if (!TALK.includes(id)) this.#lastBearing = after.number;
    else if (after.number > before.number + 1) this.#fault("Unseen", "one form was recorded twice");
    if (!(await device.showsOutcome())) this.#fault("Unseen", `what ${id} did is off the screen`);
    const photos = things.filter((thing) => thing.endsWith(".png"));
    if (after.photos < photos.length) this.#fault("Lost", `${photos} in sending`);
    for (const thing of things) {
      if (!photos.includes(thing) && !after.text.includes(thing)) this.#fault("Lost", `${thing} in sending`);
      device.owed.delete(thing);
    }
  }

  async #tapSlowly(device, button) {
    const release = await device.holdAnswer();
    await button.click();
    await button.dispatchEvent("click");
    await device.page.locator("progress:visible").first().waitFor({ timeout: 1500 }).catch(() => this.#fault("Unseen", "slow work shows no progress"));
    await release();
    await device.settle();
    this.#count("slow");
  }

  /** An attack has no button until a region is picked on the map. */
  async #sendAny(device, forms) {
    const form = await this.#any(device.page, `:is(${forms}):has(${SENDS})`);
    if (form) await this.#send(device, form);
    return form;
  }

  /** Whoever has nothing to do passes the turn on, or the war would crawl. */
  async move(device, others = this.devices.filter((other) => other !== device)) {
    if ((await device.page.locator(MOVES).count()) === 0) await this.#toTable(device);
    if (this.random() < 0.2) await this.#goTo(device, "#take-over a");
    if ((await device.page.locator(".map a.picked").count()) === 0) await this.#goTo(device, TARGETS);
    if ((await device.page.locator(MOVES).count()) === 0) await this.#goTo(device, ".due a[href*='/battles/']");
    if ((await this.#sendAny(device, MOVES)) || others.length === 0) return;
    const next = this.#pick(others);
    this.doing += `, then ${next.name}`;
    await this.#wake(next);
    await this.move(next, others.filter((other) => other !== next));
    await this.#holdsAll(next);
  }

  talk(device) {
    return this.#sendAny(device, TABLE_TALK);
  }

  /** Somebody else's remark lands between a page and the move that is made from it. */
  async talkOverAMove(device) {
    await this.#toTable(device);
    const other = this.#pick(this.devices.filter((each) => each !== device));
    await this.#wake(other);
    await this.talk(other);
    await this.#sendAny(device, `${MOVES}, ${TABLE_TALK}`);
  }

  turnout(device) {
    return this.#sendAny(device, TURNOUT);
  }

  async write(device) {
    const field = await this.#any(device.page, "form[method=post] textarea");
    if (!field) return;
    const word = `word${(this.#made += 1)}x`;
    await device.reveal(field);
    await field.fill(`${await field.inputValue()} ${word}`);
    device.owed.add(word);
    this.#count("write");
  }

  /** The picker stays open while somebody else moves. */
  async photograph(device) {
    const field = await this.#any(device.page, "[type=file][name=photos]:not([capture])");
    if (!field) return;
    await device.reveal(field);
    const [picker] = await Promise.all([device.page.waitForEvent("filechooser"), field.click()]);
    const other = this.#pick(this.devices.filter(({ owed }) => owed !== device.owed));
    if (other && this.random() < 0.5) {
      await this.#wake(other);
      await this.move(other, []);
      await this.#wake(device);
    }
    const name = `photo${(this.#made += 1)}x.png`;
    // What follows a PNG's end makes it another file.
    await picker.element().evaluate((input, [named, bytes]) => {
      const carrier = new DataTransfer();
      carrier.items.add(new File([Uint8Array.from(bytes), named], named, { type: "image/png" }));
      input.files = carrier.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }, [name, [...PICTURE]]);
    device.owed.add(name);
    this.#count("photograph");
  }

  async tick(device) {
    const box = await this.#any(device.page, "form:is([data-form=result], [data-form=choose]) :is([type=radio], [type=checkbox])");
    if (!box) return;
    await device.reveal(box);
    await box.check();
    for (const other of this.devices.filter(({ owed }) => owed === device.owed)) other.ticked = undefined;
    const form = await box.evaluate(({ form: own }) => `[data-form=${own.dataset.form}]${[...own.querySelectorAll("[name=about]")].map(({ value }) => `:has([value="${value}"])`)}`);
    device.ticked = { form, value: await box.getAttribute("value"), address: device.page.url().split("#", this.isServed ? 1 : 2).join("#") };
    this.#count("tick");
  }

  wander(device) {
    return this.#goTo(device, "header nav a, main a[href*='/battles/']:not([aria-hidden])");
  }

  async reload(device) {
    if (device.isOffline) return;
    await device.page.reload();
    await device.settle();
    this.#count("reload");
  }

  async rehome(device) {
    const card = await this.#any(device.page, ".homeless");
    if (card) await this.#send(device, card, card.getByRole("button", { name: "Add it as a note" }));
    else await this.#goTo(device, ".unsent a");
  }

  async offline(device) {
    await device.page.context().setOffline((device.isOffline = true));
    await this.write(device);
    await this.#sendAny(device, `${MOVES}, ${TABLE_TALK}`);
    await this.#holdsAll(device);
    await device.page.context().setOffline((device.isOffline = false));
    await this.#wake(device);
    if ((await device.page.locator("#alarms p").count()) > 0) this.#fault("Dead", "an alarm stayed after the network came back");
    this.#count("offline");
  }
}
