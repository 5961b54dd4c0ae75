// Answers one request at a time, from the files that come with it. It follows wasm-bindgen's own script.

/** @type {Map<string, Uint8Array | Blob>} */
let files = new Map();
/** @type {Map<string, Uint8Array | null>} */
let changes = new Map();

const scope = /** @type {WorkerScope} */ (/** @type {unknown} */ (globalThis));

scope.device = {
  paths: () => [...files.keys()],
  /** @param {string} path */
  read(path) {
    const file = files.get(path);
    return file instanceof Blob ? new Uint8Array(new scope.FileReaderSync().readAsArrayBuffer(file)) : file;
  },
  /**
   * @param {string} path
   * @param {Uint8Array} borrowed A view of WebAssembly's memory.
   */
  write(path, borrowed) {
    const bytes = borrowed.slice();
    files.set(path, bytes);
    changes.set(path, bytes);
  },
  /** @param {string} path */
  remove(path) {
    files.delete(path);
    changes.set(path, null);
  },
  /** @param {Uint8Array<ArrayBuffer>} bytes */
  randomise: (bytes) => crypto.getRandomValues(bytes),
};

/** @param {Question} question */
function answer({ method, address, kind, body, files: stored }) {
  [files, changes] = [stored, new Map()];
  const reply = wasm_bindgen.respond(method, address, kind, body);
  const copy = { status: reply.status, kind: reply.kind, location: reply.location, disposition: reply.disposition, body: reply.body, changes };
  reply.free();
  return copy;
}

/** @param {MessageEvent} message The first is the program. */
scope.onmessage = async (message) => {
  const { data } = message;
  try {
    if (data instanceof ArrayBuffer) await wasm_bindgen({ module_or_path: data });
    scope.postMessage(data instanceof ArrayBuffer ? {} : answer(data));
  } catch (fault) {
    scope.postMessage({ fault: String(fault) });
  }
};
