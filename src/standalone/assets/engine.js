// Muster in a worker, which starts when it is first asked something, and again after a crash.

import { part } from "./parts.js";

export class Engine {
  #name;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  get isStarted() {
    return this.#worker !== undefined;
  }

  /** @param {Question} question */
  ask(question) {
    const reply = this.#last.then(async () => exchange((this.#worker ??= await this.#start()), question));
    this.#last = reply.catch(() => {
      this.#worker?.terminate();
      this.#worker = undefined;
    });
    return reply;
  }

  async #start() {
    const [script, program] = await Promise.all([part(`${this.#name}-script`), part(this.#name)]);
    // A page on a disk cannot fetch a worker.
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    await exchange(worker, program, [program]);
    return worker;
  }
}

/**
 * @param {Worker} worker
 * @param {Question | ArrayBuffer} message
 * @param {Transferable[]} given
 * @returns {Promise<Reply>}
 */
function exchange(worker, message, given = []) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.fault ? reject(new Error(data.fault)) : resolve(data));
    worker.onerror = (event) => reject(new Error(event.message));
    worker.postMessage(message, given);
  });
}
