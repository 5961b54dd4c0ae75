// What the page and its workers pass to one another.

type Files = Map<string, Uint8Array | Blob>;
/** Null for a file that is removed. */
type Changes = Map<string, Uint8Array | null>;

interface Question {
  method: string;
  address: string;
  kind: string;
  body: Uint8Array;
  files: Files;
}

interface Reply {
  status: number;
  kind?: string;
  location?: string;
  disposition?: string;
  body: Uint8Array<ArrayBuffer>;
  changes: Changes;
}

interface WorkerScope {
  device: object;
  FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
  onmessage: (event: MessageEvent) => void;
  postMessage(message: object): void;
}

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<void>;
  respond(method: string, address: string, kind: string, body: Uint8Array): Omit<Reply, "changes"> & { free(): void };
};
