// The page that needs no server, as `cargo site` built it: on a disk, or on a static host.

import { once } from "node:events";
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { inProject } from "./club.js";

export const SITE = inProject(process.env.MUSTER_SITE ?? "output/site");
export const ON_DISK = pathToFileURL(join(SITE, "muster.html")).href;
const MB = 1e6;
export const megabytesOnDisk = () => statSync(new URL(ON_DISK)).size / MB;

export const LATER = "later";
const KINDS = { ".html": "text/html", ".js": "text/javascript", ".txt": "text/plain", ".json": "application/json", ".png": "image/png" };

/** A host that serves the site from a folder below its root, as GitHub Pages does. */
export async function host() {
  const edition = (await readFile(join(SITE, "index.html"), "utf8")).match(/data-edition="(\w+)"/)[1];
  /** A test may set `isUpdated`, and `stalls` to the names that get no answer. */
  const [served, state] = [[], {}];
  const server = createServer(async (request, response) => {
    const name = request.url.endsWith("/") ? "index.html" : basename(request.url);
    while (state.stalls?.test(name) && server.listening) await sleep(100);
    let body = await readFile(join(SITE, name.replace(`-${LATER}`, `-${edition}`))).catch(() => undefined);
    if (state.isUpdated && name === "index.html") body = Buffer.from(String(body).replace(`data-edition="${edition}"`, `data-edition="${LATER}"`));
    served.push({ name, method: request.method, body });
    response.writeHead(body ? 200 : 404, { "content-type": KINDS[extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  /** In megabytes, gzipped. Typst is fetched while the players are busy, so nobody waits for it. */
  const waitedFor = () => served.filter(({ name }) => !name.startsWith("typst")).reduce((sum, { body }) => sum + gzipSync(body).length, 0) / MB;
  return { link: `http://127.0.0.1:${server.address().port}/muster/`, served, state, stop, waitedFor };
}

/** Follows a link to a file, and gives where the browser put it. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).first().click()]);
  await page.waitForFunction(() => !document.body.matches(".busy"));
  return file.path();
}
