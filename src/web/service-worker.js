// Keeps one whole version of the board, so that it opens offline, and shows pushes. It imports nothing, since Firefox
// has been slow to run a worker as a module.

/**
 * The server puts `BUILD` before this file.
 * @type {ServiceWorkerGlobalScope & {BUILD: {version: string, paths: string[]}}}
 */
const worker = /** @type {any} */ (self);
const { version, paths } = worker.BUILD;

/** Long enough for a page that is only being reloaded to be back. */
const RELOAD_MS = 3000;

async function openPages() {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true, type: 'window' });
  return windows.filter(({ url }) => new URL(url).pathname === '/');
}

async function keepFiles() {
  const cache = await caches.open(version);
  const keep = async (/** @type {string} */ path) => {
    const response = await fetch(path, { cache: 'no-cache' });
    // While servers are upgraded one by one, another version may answer. The browser tries again later.
    if (!response.headers.get('ETag')?.includes(version)) throw new Error(`${path} is not of version ${version}`);
    await cache.put(path, response);
  };
  await Promise.all(paths.map(keep));
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name !== version);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
function serveKeptFile(event) {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin || !paths.includes(pathname)) return;
  const kept = caches.match(pathname, { cacheName: version, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
}

/**
 * @param {{url: string}} link
 * @returns {string} The part that names one of the board's pages.
 */
const pageOf = ({ url }) => new URL(url, location.origin).hash;

/** @param {{title: string, body: string, tag: string, url: string}} push */
async function showNotice(push) {
  const { title, body, tag } = push;
  const isBeingWatched = (await openPages()).some((page) => page.focused && pageOf(page) === pageOf(push));
  // Apple ends a subscription whose pushes show nothing.
  const mustShow = (await worker.registration.pushManager.getSubscription())?.endpoint.includes('.apple.com/');
  if (isBeingWatched && !mustShow) return;
  const options = { body, tag, renotify: true, icon: '/web/icon-192.png', data: pageOf(push) };
  await worker.registration.showNotification(title, options);
}

/** @param {Notification} notice */
async function openNotice(notice) {
  notice.close();
  const [page] = await openPages();
  if (!page) return worker.clients.openWindow(`/${notice.data}`);
  page.postMessage({ open: notice.data });
  return page.focus();
}

/**
 * A page that goes cannot tell whether it is being closed or reloaded, but the worker outlives it and can.
 * @param {{token: string, offers: string[]}} departure
 */
async function withdrawUnlessBack({ token, offers }) {
  await new Promise((resolve) => setTimeout(resolve, RELOAD_MS));
  if ((await openPages()).length) return;
  const request = { method: 'POST', headers: { Authorization: `Bearer ${token}` } };
  await Promise.allSettled(offers.map((id) => fetch(`/v1/matches/${id}/cancel`, request)));
}

worker.addEventListener('install', (event) => event.waitUntil(keepFiles()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', serveKeptFile);
worker.addEventListener('push', (event) => event.data && event.waitUntil(showNotice(event.data.json())));
worker.addEventListener('notificationclick', (event) => event.waitUntil(openNotice(event.notification)));
worker.addEventListener('message', (event) => event.waitUntil(withdrawUnlessBack(event.data)));
