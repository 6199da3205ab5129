// The bar's count of what is waiting, in all the reader's groups. No page waits for it: the last
// count is shown at once, and a fresh one fetched a moment later. The home page carries its own.

import { watch } from "../shared/nudges.js";

// Every open page has a bar, so unless it is nudged it asks seldom.
const POLL_MS = 120_000;
const BACKSTOP_MS = 600_000;
// Long enough for the stream to open, whose first nudge then needs no fetch of its own.
const REST_MS = 600;
const MOST_SHOWN = 99;

const badge = document.getElementById("waiting-count");
const key = `waiting ${document.body.dataset.account}`;

/** @param {number} count */
function show(count) {
  if (!badge) return;
  badge.hidden = !count;
  badge.firstElementChild?.replaceChildren(count > MOST_SHOWN ? `${MOST_SHOWN}+` : `${count}`);
  try {
    sessionStorage.setItem(key, `${count}`);
  } catch {
    // Without storage, the next page is without a count for a moment.
  }
}

function remembered() {
  try {
    return Number(sessionStorage.getItem(key));
  } catch {
    return 0;
  }
}

function showHomesCount() {
  const count = document.querySelector(".home [data-count]")?.getAttribute("data-count");
  if (count) show(Number(count));
}

async function fetchCount() {
  const response = await fetch(String(badge?.dataset.address), { redirect: "error" });
  if (response.ok) show((await response.json()).count);
  return response.ok;
}

if (document.querySelector(".home")) {
  // It may not have heard from the other groups yet.
  if (remembered()) show(remembered());
  showHomesCount();
  document.addEventListener("htmx:afterSettle", showHomesCount);
} else if (badge) {
  show(remembered());
  const watching = watch({
    topics: String(badge.dataset.listens).split(" "),
    pollMs: POLL_MS,
    backstopMs: BACKSTOP_MS,
    restMs: REST_MS,
    refresh: fetchCount,
  });
  watching.nudge();
  // An answer or a pasted result loads no new page.
  document.addEventListener("htmx:afterRequest", (event) => {
    const { successful, requestConfig } = /** @type {CustomEvent} */ (event).detail;
    if (successful && requestConfig.verb === "post") watching.nudge();
  });
}
