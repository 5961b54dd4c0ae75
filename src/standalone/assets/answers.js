// Stands in for the server: a request goes to a worker, and what it changed is stored before the reply is given.

import { addButton, announce, warnOfNoStorage } from "./alarms.js";
import { Engine } from "./engine.js";
import { Store } from "./store.js";

const NEEDS_TYPST = 501;
const SEE_OTHER = 303;
const BATTLES_REHEARSED = [1, 2, 3];

const store = new Store();
/** @type {Promise<boolean> | undefined} */
let lasting;
const [rules, typst] = [new Engine("rules"), new Engine("typst")];

/** @param {unknown} fault */
function storageFailed(fault) {
  const cause = fault instanceof Error ? fault.message.replace(/\.$/, "") : "no reason was given";
  const line = announce("storage", `This browser's storage has failed (${cause}), so no move can be recorded. All that you have seen is still here: save a copy.`);
  addButton(line, "Play on without it", () => {
    store.inMemory = true;
    warnOfNoStorage([]);
  });
}

/** @param {Question} question */
async function askTypst(question) {
  if (!typst.isStarted) announce("typst", "Loading the part of Muster that prints and reads pictures.");
  try {
    const reply = await typst.ask(question);
    announce("typst");
    return reply;
  } catch (fault) {
    const line = announce("typst", "That could not be done. The first print or picture needs the network, and a very long book may need more memory than this device has.");
    addButton(line, "Understood", () => announce("typst"));
    addEventListener("online", () => line?.remove(), { once: true });
    throw fault;
  }
}

/** A browser makes a program quick only once it has run a while, so a few sheets are set and thrown away. */
export async function warmUpTypst() {
  for (const battle of BATTLES_REHEARSED) {
    await typst.ask({ method: "GET", address: `/c/~example/print/sheet/pdf?battle=${battle}`, form: "", sent: [], files: new Map() });
  }
}

/**
 * Nothing, if a move could not be stored.
 * @param {Omit<Question, "files">} request
 * @returns {Promise<Reply | undefined>}
 */
async function replyTo(request) {
  await store.refresh().catch(storageFailed);
  const from = store.seen;
  const question = { ...request, files: from.files };
  let reply = await rules.ask(question);
  if (reply.status === NEEDS_TYPST) reply = await askTypst(question);
  if (reply.changes.size === 0) return reply;
  try {
    if (await store.write(from, reply.changes)) {
      if (store.inMemory) warnOfNoStorage([...reply.changes].filter(([, file]) => file).map(([path]) => path));
      else announce("storage");
      // Where it is granted, the browser does not clear the campaigns to make room.
      lasting ??= navigator.storage?.persist().catch(() => false);
      return reply;
    }
    // Another tab wrote first. If it made this move, Muster will refuse a second.
    await store.refresh();
  } catch (fault) {
    storageFailed(fault);
    // A copy must be given above all when storage fails.
    return request.method === "GET" ? reply : undefined;
  }
  return replyTo(request);
}

/**
 * As `fetch` would give it. Nothing, if a move could not be stored.
 * @param {string} address
 * @param {FormData} [form]
 * @returns {Promise<Response | undefined>}
 */
export async function respond(address, form) {
  const url = new URL(address, "http://localhost");
  url.hash = "";
  const [texts, sent] = [new URLSearchParams(), /** @type {Question["sent"]} */ ([])];
  for (const [name, value] of form ?? []) {
    if (value instanceof File) sent.push({ field: name, name: value.name, size: value.size, contents: value });
    else texts.append(name, value);
  }
  const reply = await replyTo({ method: form ? "POST" : "GET", address: url.pathname + url.search, form: String(texts), sent });
  if (!reply) return undefined;
  if (reply.status === SEE_OTHER && reply.location) return respond(reply.location);
  const headers = { "content-type": reply.kind ?? "", "content-disposition": reply.disposition ?? "" };
  const response = new Response(reply.body, { status: reply.status, headers });
  return Object.defineProperty(response, "url", { value: url.href });
}
