// Keeps parts of a page fresh. The page holds one event stream, which says what has changed, and
// polls while it has none. A hidden tab lets go of its stream, and catches up when it is shown.
//
// With htmx, write data-topics="group" data-poll="10" hx-trigger="nudged". A script calls `watch`.
// A part that is costly to fetch adds data-rest="3", the least seconds between two fetches.

import { sendUnsent } from "./failures.js";

/**
 * @typedef {object} Watcher
 * @property {string[]} topics
 * @property {number} pollMs how often to fetch with no stream, or after a failure
 * @property {number} restMs the least time between two fetches
 * @property {number} [backstopMs] how often to fetch with a stream, if not once a minute
 * @property {(version: number) => Promise<boolean>} refresh fetches, and says whether that worked.
 *   A page that has `version` already may skip it. It is infinite unless the nudge named one.
 */

// With a stream, this only makes up for a nudge that was lost on its way to the web process.
const BACKSTOP_MS = 60_000;
// The server pings every 20 seconds.
const SILENCE_MS = 50_000;
const LONGEST_RETRY_MS = 30_000;
const HTMX_REST_MS = 500;

/** @type {Watch[]} */
const watches = [];
/** @type {EventSource | null} */
let stream = null;
let isLive = false;
let failures = 0;
let streamTimer = 0;

class Watch {
  #timer = 0;
  #isFetching = false;
  /** The newest version that it has been nudged about since it last fetched, or 0. */
  #wanted = 0;
  #hasFailed = false;
  #fetchedAt = performance.now();

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.watcher = watcher;
  }

  nudge(version = Infinity) {
    this.#wanted = Math.max(this.#wanted, version);
    this.plan();
  }

  plan() {
    clearTimeout(this.#timer);
    if (this.#isFetching || document.hidden) return;
    const { pollMs, restMs, backstopMs = BACKSTOP_MS } = this.watcher;
    const wait = this.#wanted ? restMs : isLive && !this.#hasFailed ? backstopMs : pollMs;
    this.#timer = setTimeout(() => this.#fetch(), this.#fetchedAt + wait - performance.now());
  }

  async #fetch() {
    const version = this.#wanted || Infinity;
    [this.#isFetching, this.#wanted] = [true, 0];
    this.#hasFailed = !(await this.watcher.refresh(version).catch(() => false));
    [this.#isFetching, this.#fetchedAt] = [false, performance.now()];
    this.plan();
  }
}

/** @param {boolean} value */
function setLive(value) {
  isLive = value;
  document.body.toggleAttribute("data-live", value);
  for (const each of watches) each.plan();
}

function letGo() {
  clearTimeout(streamTimer);
  stream?.close();
  stream = null;
  setLive(false);
}

function connect() {
  letGo();
  const address = document.body.dataset.stream;
  if (document.hidden || !address || !watches.length) return;
  const topics = new Set(watches.flatMap(({ watcher }) => watcher.topics));
  const query = new URLSearchParams([...topics].map((topic) => ["topic", topic]));
  stream = new EventSource(`${address}?${query}`);
  streamTimer = setTimeout(connect, SILENCE_MS);
  // A stream opens by naming every topic, so whatever was missed without one is fetched.
  stream.onmessage = ({ data }) => {
    const [topic, version = Infinity] = data.split("@");
    failures = 0;
    clearTimeout(streamTimer);
    streamTimer = setTimeout(connect, SILENCE_MS);
    if (!isLive) setLive(true);
    for (const each of watches)
      if (each.watcher.topics.includes(topic)) each.nudge(Number(version));
  };
  stream.onerror = () => {
    letGo();
    // At random, so that a restarted server is not met by every page at once.
    const longest = Math.min(2000 * 2 ** failures++, LONGEST_RETRY_MS);
    streamTimer = setTimeout(connect, (longest * (1 + Math.random())) / 2);
  };
}

function catchUp() {
  connect();
  for (const each of watches) each.nudge();
}

/** @param {Watcher} watcher */
export function watch(watcher) {
  const made = new Watch(watcher);
  watches.push(made);
  // Later, so that all of a page's watchers share one stream.
  clearTimeout(streamTimer);
  streamTimer = setTimeout(connect);
  return made;
}

/**
 * Has htmx fetch an element again. It is found afresh each time, since a swap may replace it.
 * @param {string} id
 * @param {() => void} again called if another request gets in the way, whose reply may be older
 */
async function refreshWithHtmx(id, again) {
  const stale = document.getElementById(id);
  if (stale && !(await sendUnsent(stale))) return false;
  const element = document.getElementById(id);
  if (!element?.matches("[hx-trigger*=nudged]:not([hidden])")) return true;
  const request = trigger(element);
  if (!request) {
    again();
    return true;
  }
  // This comes before htmx's own swap.
  request.addEventListener("readystatechange", () => element.isConnected || again());
  await new Promise((resolve) => request.addEventListener("loadend", resolve));
  return request.status > 0 && request.status < 400;
}

/**
 * @param {HTMLElement} element
 * @returns {XMLHttpRequest | null} null if htmx is busy with it
 */
function trigger(element) {
  // A trigger that is queued behind another request is lost if that one replaces the element.
  if (element.classList.contains("htmx-request")) return null;
  let request = null;
  const sending = (/** @type {Event} */ event) => {
    request = /** @type {CustomEvent} */ (event).detail.xhr;
  };
  element.addEventListener("htmx:beforeSend", sending);
  element.dispatchEvent(new Event("nudged"));
  element.removeEventListener("htmx:beforeSend", sending);
  return request;
}

for (const { id, dataset } of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll("[data-topics]")
)) {
  /** @type {Watch} */
  const made = watch({
    topics: String(dataset.topics).trim().split(" "),
    pollMs: Number(dataset.poll) * 1000,
    restMs: Number(dataset.rest) * 1000 || HTMX_REST_MS,
    refresh: () => refreshWithHtmx(id, () => made.nudge()),
  });
}

document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
addEventListener("offline", catchUp);
addEventListener("pagehide", letGo);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
