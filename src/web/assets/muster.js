// Swaps pages without reloading, notices new entries, and keeps what was typed. Every page works without it.

const POLL_MILLISECONDS = 1000;
/** A second tap this soon after a move was meant for the page before. */
const DOUBLE_TAP_MILLISECONDS = 400;

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/** @typedef {"visit" | "stay" | "back" | "refresh"} Reason */

/** @type {Site} */
const site = globalThis.standalone ?? {
  here: () => location.pathname + location.search + location.hash,
  inBar: (address) => address,
  fetch: (address, form) => fetch(address, form ? { method: "POST", body: form } : { signal: patienceFor(address) }),
  gone: "Muster cannot be reached. Is the keeper's computer on, and this device on its Wi-Fi? What you typed is still here.",
};

let latestLoad = 0;
let loading = false;
let sending = false;
let shownAddress = withoutHash(site.here());
/** @type {WeakSet<EventTarget>} */
const edited = new WeakSet();

/** @param {string} address */
function withoutHash(address) {
  return address.split("#")[0];
}

/** @param {string} address Only a poll gives up, since a page may be slow to make. */
function patienceFor(address) {
  return address.includes("/latest?") ? AbortSignal.timeout(5 * POLL_MILLISECONDS) : null;
}

/** @param {Element} link With no server, a link's address follows a #. */
function addressOf(link) {
  return link.getAttribute("href")?.replace(/^#\//, "/") ?? "";
}

function page() {
  return /** @type {HTMLElement} */ (document.getElementById("page"));
}

/**
 * Shows an alarm, or with no text takes it down.
 * @param {string} id
 * @param {string} [text]
 * @param {() => void} [whenRead] Gives it a button.
 */
function alarm(id, text, whenRead) {
  const shown = document.getElementById(id);
  if (!text) return shown?.remove();
  if (shown) return;
  const line = Object.assign(document.createElement("p"), { id, textContent: text });
  if (whenRead) {
    const button = Object.assign(document.createElement("button"), { textContent: "Understood" });
    button.addEventListener("click", () => {
      line.remove();
      whenRead();
    });
    line.append(button);
  }
  document.getElementById("alarms")?.append(line);
}

function sayServerIsGone() {
  alarm("gone", site.gone);
}

/**
 * Reads what this device keeps, after any change. A private window may keep nothing.
 * @param {string} key
 * @param {string} [value] Empty to forget it.
 */
function kept(key, value) {
  try {
    if (value === "") localStorage.removeItem(key);
    else if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {Element} root */
function fieldsOf(root) {
  return /** @type {Field[]} */ ([...root.querySelectorAll("form :is(input:not([type=hidden]), textarea, select)")]);
}

/** @param {Field} field */
function nameOf(field) {
  return [field.form?.dataset.form, field.name, field.type === "radio" ? field.value : ""].join("/");
}

/**
 * Moves edited fields, with their files, into the page that replaces theirs.
 * @param {Element} old
 * @param {Element} next
 */
function carryOver(old, next) {
  const places = new Map(fieldsOf(next).map((field) => [nameOf(field), field]));
  const isRefusal = next.querySelector(".refusal") !== null;
  for (const field of fieldsOf(old).filter((each) => edited.has(each))) {
    const place = places.get(nameOf(field));
    if (place) place.replaceWith(field);
    else if (!isRefusal && /^text/.test(field.type) && field.value) {
      alarm(`left-${nameOf(field)}`, `Someone else moved first. You had written: ${field.value}`, () => {});
    }
  }
  for (const open of old.querySelectorAll("details[open][id]")) {
    next.querySelector(`#${CSS.escape(open.id)}`)?.setAttribute("open", "");
  }
}

/**
 * @param {string} address
 * @param {Reason} reason
 * @param {FormData} [body]
 * @returns {Promise<void>}
 */
async function load(address, reason, body) {
  const ticket = ++latestLoad;
  loading = true;
  document.body.classList.toggle("busy", reason !== "refresh");
  try {
    const response = await site.fetch(address, body);
    if (!response) return;
    // The page may count what has been saved.
    if (await site.save?.(response)) return body ? undefined : await load(site.here(), "refresh");
    const html = await response.text();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const next = fresh.getElementById("page");
    if (next) await site.adopt?.(next);
    if (ticket !== latestLoad) return;
    if (!next) return location.assign(site.inBar(address));
    alarm("gone");
    const [old, focused] = [page(), document.activeElement];
    if (reason === "refresh" || (body && !response.redirected)) carryOver(old, next);
    old.replaceWith(next);
    document.title = fresh.title;
    const hash = response.redirected ? "" : new URL(address, response.url).hash;
    const arrived = response.url.slice(new URL(response.url).origin.length);
    if (reason !== "back" && reason !== "refresh") {
      const isNew = arrived !== shownAddress && reason === "visit";
      history[isNew ? "pushState" : "replaceState"](null, "", site.inBar(arrived + hash));
    }
    shownAddress = arrived;
    if (reason === "visit") {
      scrollTo(0, 0);
      /** @type {HTMLElement | null} */ (next.querySelector(".refusal") ?? next.querySelector("main"))?.focus({ preventScroll: true });
    } else if (focused instanceof HTMLElement) {
      (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
    }
    arrive(reason === "visit");
  } catch {
    sayServerIsGone();
  } finally {
    if (ticket === latestLoad) {
      loading = false;
      document.body.classList.remove("busy");
    }
  }
}

/** @param {boolean} isNew */
function arrive(isNew) {
  const target = isNew ? document.getElementById(site.here().split("#")[1] ?? "") : null;
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
  for (const box of page().querySelectorAll("input")) {
    if (box.dataset.keep) box.checked = kept(box.dataset.keep) !== null;
  }
  const more = page().querySelector("a[data-follow]");
  if (more instanceof HTMLAnchorElement) {
    setTimeout(() => more.isConnected && !loading && load(addressOf(more), "stay"), Number(more.dataset.follow));
  }
}

/** Asks what the last entry is, and whether the ledger still holds the last that this device saw. */
async function poll() {
  const shown = page();
  const { latest, receipt } = shown.dataset;
  if (!latest || loading || sending) return;
  // A recovered copy has the id of its original, but an address of its own.
  const key = `receipt-${shown.dataset.campaign}-${latest}`;
  const held = kept(key) ?? receipt;
  try {
    const response = await site.fetch(`${latest}?held=${held}`);
    // With no server, an answer says nothing of the request that failed.
    if (!globalThis.standalone) alarm("gone");
    const now = response?.ok ? await response.json() : {};
    if (now.stands === false) {
      const text = `The ledger no longer holds what this device last saw, the receipt ${held}. It has been cut short, changed or swapped. Note that down, and ask the keeper.`;
      alarm("vanished", text, () => kept(key, page().dataset.receipt));
    } else if (now.stands) kept(key, now.receipt);
    if (now.receipt !== receipt && shown === page() && !loading) await load(site.here(), "refresh");
  } catch {
    sayServerIsGone();
  }
}

async function keepPolling() {
  await poll();
  setTimeout(keepPolling, POLL_MILLISECONDS);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!link) return;
  const [href, isFile] = [addressOf(link), link.hasAttribute("download")];
  if (href.startsWith("#") && globalThis.standalone) {
    event.preventDefault();
    history.replaceState(null, "", site.inBar(shownAddress + href));
    return arrive(true);
  }
  const isForBrowser = isFile ? !site.save : event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!href.startsWith("/") || isForBrowser) return;
  event.preventDefault();
  if (!sending) load(href, link.hasAttribute("data-stay") ? "stay" : "visit");
});

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.submitter?.hasAttribute("data-downloads") && !site.save) return;
  event.preventDefault();
  if (sending || document.body.matches(".settling")) return;
  const data = new FormData(form);
  const button = event.submitter;
  if (button instanceof HTMLButtonElement && button.name) data.append(button.name, button.value);
  if (form.getAttribute("method") === "get") {
    const query = new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
    return load(`${shownAddress.split("?")[0]}?${query}`, "atOnce" in form.dataset ? "stay" : "visit");
  }
  sending = true;
  document.body.classList.add("settling");
  await load(withoutHash(site.here()), "visit", data);
  sending = false;
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MILLISECONDS);
});

document.addEventListener("input", ({ target }) => target && edited.add(target));

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.keep) kept(target.dataset.keep, target.checked ? "ticked" : "");
  else if (target instanceof Element) /** @type {HTMLFormElement | null} */ (target.closest("form[data-at-once]"))?.requestSubmit();
});

addEventListener("popstate", () => withoutHash(site.here()) !== shownAddress && load(site.here(), "back"));

arrive(true);
keepPolling();
