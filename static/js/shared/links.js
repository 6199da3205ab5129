// With no signal, a link would leave for the browser's error page, which on a home screen has no
// way back. So the page stays, and says why.

import { failed, succeeded } from "./failures.js";

/**
 * The site may be on this machine or its network, and a worker may have a copy of the page.
 * @param {string} address
 */
async function canOpen(address) {
  if (await navigator.serviceWorker?.getRegistration(address)) return true;
  return fetch("/healthz").then(Boolean, () => false);
}

/** @param {string} address */
async function follow(address) {
  if (await canOpen(address)) {
    succeeded(document.body);
    location.assign(address);
  } else {
    failed(document.body, { status: 0, retry: () => follow(address), isRead: true });
  }
}

// On the window, so that a page's own handlers have had the click first.
addEventListener("click", (event) => {
  if (navigator.onLine || event.defaultPrevented || !(event.target instanceof Element)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a[href]:not([href^='#'], [download], [target])");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return;
  event.preventDefault();
  follow(link.href);
});
