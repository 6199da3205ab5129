// The service worker that shows a notice, and opens its page. It handles no request, and its scope
// holds no page, so a live sheet's own worker is left alone.

/** @typedef {{ title: string, body: string, path: string, icon: string }} Notice */
/** @typedef {Event & { waitUntil(work: Promise<unknown>): void }} Lasting */
/** @typedef {{ url: string, focus(): Promise<unknown> }} Tab */
/**
 * @typedef {object} NoticeWorker
 * @property {ServiceWorkerRegistration} registration
 * @property {{ matchAll(options: object): Promise<Tab[]>, openWindow(url: string): Promise<unknown> }} clients
 * @property {() => void} skipWaiting
 */

const site = /** @type {NoticeWorker} */ (/** @type {unknown} */ (self));

/** @param {Notice} notice */
function show({ title, body, path, icon }) {
  // A newer notice of the same page takes the older one's place, and still makes a sound.
  const options = { body, icon, data: path, tag: path, renotify: true };
  return site.registration.showNotification(title, options);
}

/** @param {string} path */
async function goTo(path) {
  const url = new URL(path, location.origin).href;
  const tabs = await site.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  return tab ? tab.focus() : site.clients.openWindow(url);
}

addEventListener("install", () => site.skipWaiting());
addEventListener("push", (event) => {
  const push = /** @type {Lasting & { data: { json(): Notice } }} */ (event);
  push.waitUntil(show(push.data.json()));
});
addEventListener("notificationclick", (event) => {
  const click = /** @type {Lasting & { notification: Notification }} */ (event);
  click.notification.close();
  click.waitUntil(goTo(click.notification.data));
});
