// The page's large parts: inside `muster.html`, or beside `index.html` and kept for use with no network.

const EDITION = document.body.dataset.edition;
/** Other sites may share the host, and so its caches. */
const CACHE_PREFIX = `muster ${new URL("./", location.href).pathname} `;

/** A private window, or plain HTTP, has none. */
async function openCache() {
  try {
    return await caches.open(CACHE_PREFIX + EDITION);
  } catch {
    return undefined;
  }
}

/** @param {string} name */
async function download(name) {
  const [address, cache] = [`${name}-${EDITION}.bin`, await openCache()];
  const kept = await cache?.match(address);
  if (kept) return kept;
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is not on the site`);
  await cache?.put(address, response.clone()).catch(() => {});
  return response;
}

/** @param {string} name */
export async function part(name) {
  const inside = document.getElementById(`part-${name}`)?.textContent;
  const packed = await (inside ? fetch(`data:;base64,${inside}`) : download(name));
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function prepareForOffline() {
  const cache = document.getElementById("part-rules") ? undefined : await openCache();
  if (!cache || !navigator.onLine) return;
  await cache.add("./");
  await navigator.serviceWorker.register("offline.js");
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + EDITION);
  await Promise.all(older.map((name) => caches.delete(name)));
}
