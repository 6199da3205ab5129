// Says so when a request fails, and offers to send it again. The bar is groups/ui/failure.html.

/**
 * @typedef {object} Failure
 * @property {number} status
 * @property {string} [outage]
 * @property {string} [path]
 * @property {() => unknown} retry
 * @property {boolean} isRead
 */

const NO_REPLY = 0;
const SIGNED_OUT = 401;

/** @type {Record<number | string, string>} */
const CAUSES = {
  [NO_REPLY]: "The site cannot be reached. Check your signal.",
  [SIGNED_OUT]: "You have been signed out.",
  403: "You are not allowed to do that, or this page has gone stale.",
  404: "That is no longer here.",
  429: "That was too many tries. Wait a minute.",
  BUSY: "The site is busy. Try again in a moment.",
  DISK_FULL: "The site's disk is full. Whoever runs the site needs to make room.",
};

/** @type {Map<Element, Failure>} */
const failures = new Map();

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(name));

function draw() {
  for (const source of failures.keys()) if (!source.isConnected) failures.delete(source);
  const failure = [...failures.values()].at(-1);
  part("failure").hidden = !failure;
  if (!failure) return;
  const cause =
    CAUSES[failure.outage ?? failure.status] ?? `The site had a fault (${failure.status}).`;
  const effect = failure.isRead
    ? "This page may be out of date."
    : "What you entered is still here.";
  // A poll fails again and again, and a screen reader should hear of it once.
  if (part("failure-words").textContent !== `${cause} ${effect}`) {
    part("failure-words").textContent = `${cause} ${effect}`;
  }
  part("failure-sign-in").hidden = failure.status !== SIGNED_OUT;
}

/**
 * @param {Element} source what made the request
 * @param {Failure} failure
 */
export function failed(source, failure) {
  failures.set(source, failure);
  draw();
}

/** @param {Element} source */
export function succeeded(source) {
  failures.delete(source);
  draw();
}

/**
 * Sends again the taps in a part of the page that got no reply, which redrawing it would lose.
 * @param {Element} element
 * @returns {Promise<boolean>} whether none is left
 */
export async function sendUnsent(element) {
  const unsent = () =>
    [...failures].filter(
      ([source, { status, isRead }]) =>
        status === NO_REPLY && !isRead && source.isConnected && element.contains(source),
    );
  // An old tap must not overtake a newer one that is on its way.
  if (!element.querySelector(".htmx-request")) {
    await Promise.all(unsent().map(([, { retry }]) => retry()));
  }
  return !unsent().length;
}

/** @param {Event} event */
function htmxFailed(event) {
  const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  const { elt: source, verb, path } = requestConfig;
  const htmx = Reflect.get(window, "htmx");
  // It rejects if the request fails again or is replaced, which the events already report.
  const retry = () => htmx.ajax(verb, path, { source }).catch(() => {});
  const outage = xhr.getResponseHeader("Outage");
  // One answer replaces another. If both were sent again, either might arrive last.
  if (source.closest("[hx-sync$=replace]")) {
    for (const [other, earlier] of failures) if (earlier.path === path) failures.delete(other);
  }
  failed(source, { status: xhr.status, outage, path, retry, isRead: verb === "get" });
}

for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, htmxFailed);
}
document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  if (successful) succeeded(requestConfig.elt);
});
part("failure-retry").addEventListener("click", () => {
  const waiting = [...failures.values()];
  failures.clear();
  draw();
  for (const { retry } of waiting) retry();
});
