// The service worker: it keeps every file of one release, so that the page works offline.
declare const self: ServiceWorkerGlobalScope;
/** A hash of the build, and its files. Set by static-site.ts. */
declare const RELEASE: { id: string; files: string[] };

// Caches belong to the whole host, where other copies of the page may lie under other paths.
const PREFIX = `antiyoy-codec ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE.id;

async function keepRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  const keep = async (file: string) => {
    const isNamedByContent = file.startsWith("assets/");
    const kept = isNamedByContent ? await caches.match(file) : undefined;
    // A host may redirect index.html to its folder, and a redirected response cannot answer a navigation.
    const url = file === "index.html" ? "./" : file;
    if (kept) await cache.put(url, kept);
    else await cache.add(new Request(url, { cache: isNamedByContent ? "default" : "reload" }));
  };
  await Promise.all(RELEASE.files.map(keep));
  await self.skipWaiting();
}

/** The release before this one stays, for the tabs that are still running it. */
async function dropOlderReleases(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  for (const name of older.slice(0, -1)) await caches.delete(name);
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { ignoreSearch: true, ignoreVary: true };
  const kept = await caches.match(url, { ...options, cacheName: CACHE });
  return kept ?? (await caches.match(url, options)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export type {};
