// The guess that is being typed.

import { BACKSPACE, ENTER } from "./keypad.js";

/**
 * @typedef {object} Options
 * @property {number} length
 * @property {string} tooShort what to say of a row with a gap
 * @property {(typed: any[]) => any} toGuess
 * @property {(filled?: number) => void} changed with the place just filled, if one was
 * @property {() => void} refused
 */

/** Keys pressed while a guess waits for its answer take effect, in order, once it has one. */
export class Entry {
  /** @type {any[]} a value or null for each place */
  typed;
  #isOpen = false;
  /** @type {any[]} */
  #waiting = [];
  #isSending = false;
  #wasRefused = false;

  /**
   * @param {import("../../play/contract.js").Shell} shell
   * @param {Options} options
   */
  constructor(shell, options) {
    this.shell = shell;
    this.options = options;
    this.typed = shell.draft ?? Array(options.length).fill(null);
  }

  /** @param {any} key a value, ENTER or BACKSPACE */
  press(key) {
    this.#waiting.push(key);
    this.#catchUp();
  }

  /** @param {number} place */
  clear(place) {
    if (this.#isOpen && !this.#isSending) this.#put(place, null);
  }

  /**
   * Follows the server, and starts a new row if it has taken what is typed.
   * @param {any[]} guesses those newly taken
   * @param {boolean} isOpen whether another may be made
   */
  follow(guesses, isOpen) {
    this.#isOpen = isOpen;
    const typed = JSON.stringify(this.options.toGuess(this.typed));
    if (guesses.some((guess) => JSON.stringify(guess) === typed)) {
      this.typed = this.typed.map(() => null);
      this.shell.draft = null;
    }
    this.#catchUp();
  }

  #catchUp() {
    if (!this.#isOpen) this.#waiting = [];
    while (this.#waiting.length && !this.#isSending) {
      if (this.#waiting[0] === ENTER && !this.shell.isPlayable()) return;
      const key = this.#waiting.shift();
      const last = this.typed.findLastIndex((value) => value !== null);
      if (key === ENTER) this.#send();
      else if (key === BACKSPACE) this.#put(last, null);
      else this.#put(this.typed.indexOf(null), key);
    }
  }

  /** @type {(place: number, value: any) => void} */
  #put(place, value) {
    if (place < 0) return;
    if (this.#wasRefused) this.shell.say("");
    this.#wasRefused = false;
    this.typed = this.typed.with(place, value);
    this.shell.draft = this.typed;
    this.options.changed(value === null ? undefined : place);
  }

  async #send() {
    if (this.typed.includes(null)) {
      this.shell.say(this.options.tooShort);
      this.#refuse();
      return;
    }
    this.#isSending = true;
    const isTaken = await this.shell.send(this.options.toGuess(this.typed));
    this.#isSending = false;
    if (!isTaken) this.#refuse();
    this.#catchUp();
  }

  #refuse() {
    this.#wasRefused = true;
    this.options.refused();
  }
}
