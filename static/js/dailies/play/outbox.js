// Moves on their way to the server. They go in order, are retried, and outlast a reload.

/** @typedef {import("./requests.js").Reply} Reply */
/** @typedef {{ action: string, play?: any }} Move */
/** @typedef {{ version: number, moves: Move[], draft: any }} Kept */

/**
 * @typedef {object} Options
 * @property {string} key
 * @property {Pick<Storage, "getItem" | "setItem" | "removeItem">} store
 * @property {(move: Move & { version: number }) => Promise<Reply>} post
 * @property {(move: Move, reply: Reply) => void} hear called for every reply, even a failure
 * @property {(move: Move, trouble: string) => void} drop called for a move that is given up on
 */

// These would hold up a race until the signal came back, so they are tried only once.
const NOW_OR_NEVER = ["hint", "pause"];
// A move that the page draws by itself is drawn first, as starting a request would delay it.
const DRAWING_MS = 50;
const FIRST_RETRY_MS = 300;
// Short, since the clock is running.
const LONGEST_RETRY_MS = 2000;

export class Outbox {
  #options;
  /** @type {Kept} */
  #kept;
  #isSending = false;

  /**
   * @param {number} version
   * @param {Options} options
   */
  constructor(version, options) {
    this.#options = options;
    const kept = JSON.parse(options.store.getItem(options.key) ?? "null");
    // A move goes from the version it was made from, so that the server knows a repeat.
    this.#kept = kept?.moves.length ? kept : { version, moves: [], draft: kept?.draft ?? null };
  }

  /** @returns {readonly Move[]} */
  get moves() {
    return this.#kept.moves;
  }

  get version() {
    return this.#kept.version;
  }

  /** @param {number} version for a move that was made somewhere else */
  set version(version) {
    this.#kept.version = version;
  }

  get draft() {
    return this.#kept.draft;
  }

  set draft(draft) {
    this.#kept.draft = draft;
    this.#store();
  }

  /**
   * @param {Move} move
   * @param {boolean} isWhole whether it holds all the progress, and so replaces one that waits
   */
  add(move, isWhole = false) {
    const { moves } = this.#kept;
    // The first may have reached the server, and must be sent again unchanged.
    if (isWhole && moves.length > 1 && moves.at(-1)?.action === move.action) moves.pop();
    moves.push(move);
    this.#store();
    if (isWhole) setTimeout(() => this.send(), DRAWING_MS);
    else this.send();
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    let pause = FIRST_RETRY_MS;
    while (this.moves.length) {
      const [move] = this.moves;
      const reply = await this.#options.post({ ...move, version: this.version });
      if (reply.trouble) {
        this.#options.hear(move, reply);
        this.#dropUrgent(reply.trouble);
        await new Promise((resolve) => setTimeout(resolve, pause));
        pause = Math.min(pause * 2, LONGEST_RETRY_MS);
      } else {
        this.#settle(reply);
        this.#options.hear(move, reply);
        pause = FIRST_RETRY_MS;
      }
    }
    this.#isSending = false;
  }

  /** @param {string} trouble */
  #dropUrgent(trouble) {
    const dropped = this.moves.filter(({ action }) => NOW_OR_NEVER.includes(action));
    this.#kept.moves = this.moves.filter((move) => !dropped.includes(move));
    this.#store();
    for (const move of dropped) this.#options.drop(move, trouble);
  }

  /** @param {Reply} reply */
  #settle({ state, refusal }) {
    const isOvertaken = state && (refusal || state.isOver);
    this.#kept.moves = isOvertaken ? [] : this.moves.slice(1);
    if (state) this.version = state.version;
    this.#store();
  }

  #store() {
    const { key, store } = this.#options;
    try {
      if (this.moves.length || this.draft) store.setItem(key, JSON.stringify(this.#kept));
      else store.removeItem(key);
    } catch {
      // With the browser's storage full, the game goes on without it.
    }
  }
}
