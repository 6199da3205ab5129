// The service worker of one open sheet. It always asks the site first, and turns to the copy that
// sheet-copy.js keeps only when the site cannot be reached. It stores nothing itself.

/** @typedef {Event & { request: Request, respondWith(answer: Promise<Response>): void }} Fetching */
/** @typedef {{ registration: ServiceWorkerRegistration, skipWaiting(): void }} Worker */

const worker = /** @type {Worker} */ (/** @type {unknown} */ (self));
const sheet = new URL(worker.registration.scope).pathname;
const FILES = ["script", "style", "font", "image"];

async function copyName() {
  const names = await caches.keys();
  return names.find((name) => name.startsWith("sheet ") && name.endsWith(` ${sheet}`));
}

/** @param {string} address */
async function fromCopy(address) {
  const cacheName = await copyName();
  return cacheName ? caches.match(address, { cacheName, ignoreVary: true }) : undefined;
}

/** @param {Request} request */
async function page(request) {
  const response = await fetch(request).catch(() => null);
  if (!response) {
    const copy = await fromCopy(sheet);
    const isFresh = copy && Date.parse(copy.headers.get("Expires") ?? "") > Date.now();
    return isFresh ? copy : Response.error();
  }
  const isShutOut = response.type === "opaqueredirect" || [403, 404].includes(response.status);
  if (isShutOut) await caches.delete((await copyName()) ?? "");
  return response;
}

/** @param {Request} request */
const file = (request) =>
  fetch(request).catch(async () => (await fromCopy(request.url)) ?? Response.error());

addEventListener("install", () => worker.skipWaiting());
addEventListener("fetch", (event) => {
  const fetching = /** @type {Fetching} */ (event);
  const { request } = fetching;
  if (request.method !== "GET") return;
  if (FILES.includes(request.destination)) fetching.respondWith(file(request));
  else if (request.mode === "navigate" && new URL(request.url).pathname === sheet) {
    fetching.respondWith(page(request));
  }
});
