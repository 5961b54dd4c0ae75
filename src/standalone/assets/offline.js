// Lets the page open with no network. The page itself keeps all that it has loaded.

addEventListener("fetch", (event) => {
  const { request } = /** @type {FetchEvent} */ (event);
  if (request.mode !== "navigate") return;
  const kept = async () => (await caches.match("./")) ?? Response.error();
  /** @type {FetchEvent} */ (event).respondWith(fetch(request).catch(kept));
});
