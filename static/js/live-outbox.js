// Taps that the server has not yet counted. Each is an item of its own in localStorage, so that
// two tabs cannot overwrite each other's.

const PREFIX = "tap:";

/** The stored taps of the sheets whose addresses start like this. */
export function storedUnder(address) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX + address));
    return names.map((name) => JSON.parse(localStorage.getItem(name))).filter(Boolean);
  } catch {
    return []; // the browser forbids storage
  }
}

export class Outbox {
  // Those that storage would not take. They last as long as the page.
  #unstored = new Map();

  constructor(address) {
    this.address = address;
  }

  #all() {
    const stored = storedUnder(this.address).filter((tap) => !this.#unstored.has(tap.key));
    return [...stored, ...this.#unstored.values()].sort((a, b) => a.order - b.order);
  }

  get waiting() {
    return this.#all().filter((tap) => !tap.refused);
  }

  get refused() {
    return this.#all().filter((tap) => tap.refused);
  }

  get isFragile() {
    return this.#unstored.size > 0;
  }

  add(tap) {
    // Not randomUUID, which needs HTTPS.
    const key = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
    this.put({ ...tap, key, order: (this.#all().at(-1)?.order ?? 0) + 1, sheet: this.address });
  }

  put(tap) {
    try {
      localStorage.setItem(PREFIX + this.address + tap.key, JSON.stringify(tap));
      this.#unstored.delete(tap.key);
    } catch {
      this.#unstored.set(tap.key, tap);
    }
  }

  remove(tap) {
    this.#unstored.delete(tap.key);
    try {
      localStorage.removeItem(PREFIX + this.address + tap.key);
    } catch {
      // It was never stored.
    }
  }
}
