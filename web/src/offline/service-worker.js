// Keeps a copy of the site, so that it opens with no network. tools/offline.ts puts `SITE` before this, as
// { version, entry, files: { path: digest } }. A version is saved whole or not at all.

const SCOPE = self.registration.scope;
/** Other copies of the site may share this origin. */
const PREFIX = `skidpad ${SCOPE} `;
const CACHE = PREFIX + SITE.version;
const PAGE = 'index.html';
const LAUNCH = 'launch.json';
/** How long a static host has to say what to ride, ms. */
const PATIENCE = 2000;

self.addEventListener('install', (event) => event.waitUntil(save().then(() => self.skipWaiting())));
self.addEventListener('activate', (event) => event.waitUntil(prune().then(() => self.clients.claim())));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(SCOPE)) return;
  const path = request.url.slice(SCOPE.length).split(/[?#]/)[0] || PAGE;
  if (path === PAGE) event.respondWith(page(request));
  else if (path === LAUNCH) event.respondWith(launch(request));
  else if (path in SITE.files || path.startsWith('assets/')) event.respondWith(asset(request, path));
});

async function save() {
  const paths = Object.keys(SITE.files);
  const [index, ...files] = await Promise.all([downloadPage(), ...paths.map(download)]);
  const cache = await caches.open(CACHE);
  try {
    await Promise.all([cache.put(PAGE, index), ...paths.map((path, at) => cache.put(path, files[at]))]);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

/** The digest turns away a damaged file, and a filter's or a hotspot's page in its place. */
async function download(path) {
  const integrity = SITE.files[path];
  const attempt = (cache) => fetch(path, { integrity, cache });
  const kept = path.startsWith('assets/') && (await caches.match(path, { ignoreVary: true }));
  return kept || attempt('force-cache').catch(() => attempt('reload'));
}

/** Some hosts add to a page, so it has no digest. It must name this version's script, though. */
async function downloadPage() {
  const response = await fetch(PAGE, { cache: 'reload' });
  const html = await response.text();
  if (!response.ok || !html.includes(SITE.entry)) throw new Error(`${PAGE} belongs to another version`);
  const headers = { 'content-type': 'text/html', 'cache-control': response.headers.get('cache-control') ?? '' };
  return new Response(html, { headers });
}

/** The version before this one stays, for tabs that still run it and will start its workers. */
async function prune() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
}

function saved(path) {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}

/** `skidpad drive` marks its page so. What it serves changes from one start to the next, and always comes first. */
function isLive(index) {
  return index?.headers.get('cache-control').includes('no-store');
}

async function page(request) {
  const index = await saved(PAGE);
  if (!index) return fetch(request);
  return isLive(index) ? fetch(request).catch(() => index) : index;
}

/** It is never saved. With no answer, the page opens as it does on a host that has none. */
async function launch(request) {
  const signal = isLive(await saved(PAGE)) ? undefined : AbortSignal.timeout(PATIENCE);
  return fetch(request, { signal }).catch(() => new Response(null, { status: 504 }));
}

async function asset(request, path) {
  return (await saved(path)) ?? (await caches.match(path, { ignoreVary: true })) ?? fetch(request);
}
