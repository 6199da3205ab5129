// Keeps a copy of an open sheet's page, with its latest scores, for sheet-worker.js to show when
// there is no signal. Taps that are still waiting are in the outbox, and not in the copy.

import { canKeepSheets, copyName, dropCopy } from "../shared/kept-sheets.js";

/** @typedef {{ cache: Cache, page: Document, headers: Headers }} Copy */

const KEPT_MS = 24 * 60 * 60 * 1000;
const TRIES = 3;
const HEADERS = ["Content-Type", "Content-Security-Policy", "X-Frame-Options"];

const loaded = new Promise((resolve) => addEventListener("load", resolve));

export class SheetCopy {
  /** @type {Promise<Copy | null> | null} */
  #opening = null;
  /** @type {Copy | null} */
  #copy = null;
  /** @type {object} */
  #state = {};
  #failures = 0;

  /**
   * @param {string} address the sheet's
   * @param {string} worker the service worker's address
   * @param {string} files what the addresses of static files start with
   */
  constructor(address, worker, files) {
    this.address = address;
    this.worker = worker;
    this.files = new URL(files, location.href).href;
  }

  /**
   * Call this only on the server's word that the sheet is open to this account.
   * @param {object} state
   */
  async keep(state) {
    this.#state = state;
    if (!canKeepSheets) return;
    this.#opening ??= this.#open().catch(() => {
      // The signal may have dropped. But a browser that refuses must not cost a page for each tap.
      if (++this.#failures < TRIES) this.#opening = null;
      return null;
    });
    await this.#write();
  }

  async drop() {
    [this.#opening, this.#copy] = [null, null];
    await dropCopy(this.address);
  }

  async #open() {
    // Opened first, and only once: if a sign-out drops it, what is written later goes nowhere.
    const cache = await caches.open(copyName(this.address));
    await loaded;
    const response = await fetch(this.address, { redirect: "error" });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const isOwn = page.body.dataset.account === document.body.dataset.account;
    if (!response.ok) throw new Error("The site did not send the sheet.");
    // After an upgrade, the page just fetched needs other files than this one has loaded.
    if (!isOwn || scriptsOf(page) !== scriptsOf(document)) return null;
    for (const message of page.querySelectorAll("[data-message]")) message.remove();
    await document.fonts.ready;
    const used = performance.getEntriesByType("resource").map(({ name }) => name);
    await cache.addAll([...new Set(used)].filter((name) => name.startsWith(this.files)));
    await navigator.serviceWorker.register(this.worker, { scope: this.address });
    const kept = HEADERS.map((name) => [name, response.headers.get(name) ?? ""]);
    this.#copy = { cache, page, headers: new Headers(Object.fromEntries(kept)) };
    await this.#write();
    return this.#copy;
  }

  async #write() {
    if (!this.#copy) return;
    const { cache, page, headers } = this.#copy;
    const json = JSON.stringify(this.#state).replaceAll("<", "\\u003c");
    page.getElementById("sheet-state")?.replaceChildren(json);
    headers.set("Expires", new Date(Date.now() + KEPT_MS).toUTCString());
    const html = `<!doctype html>${page.documentElement.outerHTML}`;
    // With the phone's storage full, the sheet works as it does without a copy.
    await cache.put(this.address, new Response(html, { headers })).catch(() => null);
  }
}

/** @param {Document} page */
const scriptsOf = (page) => [...page.scripts].map((script) => script.getAttribute("src")).join();
