// Rows of guesses above a keypad: what Five Letters, Equation and Colour Code have in common.

import { html, set, shake } from "../../../shared/elements.js";
import { Entry } from "./entry.js";
import { BACKSPACE, ENTER, keypad } from "./keypad.js";
import { bounce, pop } from "./motion.js";
import { onPress } from "./pressing.js";

// With no limit on guesses, this many are in view and the rest scroll.
const ROWS_IN_VIEW = 6;

/** @typedef {{ element: HTMLElement, tiles: HTMLElement[] }} Row */

/**
 * @template Value, Made
 * @typedef {object} Look
 * @property {string} kind the class of the whole
 * @property {number} length
 * @property {string} [note] shown above the keys
 * @property {string} tooShort
 * @property {boolean} [isTappable] whether a tap clears a place
 * @property {(Value | string)[][]} layout of the keys
 * @property {(key: string) => Value | null} read what a key of a real keyboard types
 * @property {(value: Value) => Node | string} face
 * @property {(value: Value) => string} name
 * @property {(typed: Value[]) => any} toGuess
 * @property {(made: Made) => string} describe a guess and its feedback, in words
 * @property {(row: Row, made: Made, isMove: boolean) => Promise<void>} showFeedback
 * @property {(keys: Map<Value | string, HTMLElement>, progress: Progress<Value, Made>) => void} [markKeys]
 */

/**
 * @template Value, Made
 * @typedef {{ guesses: Made[], revealed: (Value | null)[] }} Progress
 */

/**
 * @template Value
 * @template {{ guess: Iterable<Value> }} Made
 */
export class GuessBoard {
  #list = html("ol", { class: "guess-rows", "aria-label": "Guesses" });
  /** @type {Map<string, Row>} by their guesses, so that a row keeps flipping whatever is shown next */
  #made = new Map();
  /** @type {Row | null} */
  #typing = null;
  /** @type {Progress<Value, Made>} */
  #progress = { guesses: [], revealed: [] };

  /**
   * @param {HTMLElement} root
   * @param {import("../../play/contract.js").Shell} shell
   * @param {Look<Value, Made>} look
   */
  constructor(root, shell, look) {
    this.shell = shell;
    this.look = look;
    this.isLive = shell.isPlayable();
    this.entry = new Entry(shell, {
      ...look,
      changed: (filled) => this.#showTyped(filled),
      refused: () => this.#typing && shake(this.#typing.element),
    });
    this.keypad = keypad(look.layout, look.face, look.name, (key, isPointed) => {
      this.#press(key, isPointed);
    });
    this.element = html("div", { class: `guess-board ${look.kind}`, tabindex: -1 }, this.#list);
    this.element.style.setProperty("--columns", `${look.length}`);
    if (this.isLive) {
      if (look.note) this.element.append(html("p", { "data-controls": true }, look.note));
      this.element.append(this.keypad.element);
    }
    root.append(this.element);
  }

  /** @param {KeyboardEvent} event */
  key({ key, repeat }) {
    const pressed = key === ENTER || key === BACKSPACE ? key : this.look.read(key);
    if (pressed === null) return false;
    if (!(repeat && key === ENTER)) this.#press(pressed, true);
    return true;
  }

  /**
   * @param {import("../../play/contract.js").Position<any, Progress<Value, Made>, Iterable<Value>>} position
   * @param {boolean} isMove
   */
  async show({ progress, lights, solution, isSolved, most }, isMove) {
    const { guesses } = progress;
    const fresh = guesses.filter((made) => !this.#made.has(`${made.guess}`));
    const feedback = fresh.map((made) => this.#addMade(made, isMove));
    this.#progress = progress;

    const isOpen = this.isLive && !solution && !isSolved;
    const made = guesses.flatMap(({ guess }) => this.#made.get(`${guess}`) ?? []);
    this.#typing = isOpen ? this.#typingRow() : null;
    const rows = this.#typing ? [...made, this.#typing] : made;
    this.#layOut(rows, this.isLive ? (most ?? ROWS_IN_VIEW) : 0);
    this.entry.follow(
      fresh.map(({ guess }) => guess),
      isOpen,
    );
    this.#showTyped();
    if (isMove && this.#typing && lights !== null) pop(this.#typing.tiles[lights]);
    if (isMove && fresh.length) this.shell.announce(fresh.map(this.look.describe).join(" "));

    await Promise.all(feedback);
    this.look.markKeys?.(this.keypad.keys, this.#progress);
    if (isSolved && isMove) await bounce(made.at(-1)?.tiles ?? []);
    if (solution && !isSolved) this.#layOut([...made, this.#answerRow([...solution])], 0);
  }

  /** @type {(key: Value | string, takesFocus: boolean) => void} */
  #press(key, takesFocus) {
    // Otherwise Enter would go to the last button that was used, such as Hint.
    if (takesFocus) this.element.focus({ preventScroll: true });
    this.entry.press(key);
  }

  /** @type {(rows: Row[], least: number) => void} */
  #layOut(rows, least) {
    const elements = rows.map((row) => row.element);
    while (elements.length < least) {
      elements.push(set(this.#row([]).element, { "aria-hidden": "true" }));
    }
    const mostInView = ROWS_IN_VIEW + (this.#typing ? 0 : 1);
    const doesScroll = elements.length > mostInView;
    this.#list.replaceChildren(...elements);
    // Part of a row at the top shows that there are more.
    this.#list.style.setProperty("--rows", `${doesScroll ? mostInView + 0.4 : elements.length}`);
    set(this.#list, { "data-scrolls": doesScroll, tabindex: doesScroll && 0 });
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /** @type {(values: Value[], words?: string) => Row} */
  #row(values, words = "") {
    const tiles = Array.from({ length: this.look.length }, (_, place) => {
      const attributes = { class: "guess-tile", "aria-hidden": "true" };
      if (place >= values.length) return html("span", attributes);
      return html("span", { ...attributes, "data-filled": true }, this.look.face(values[place]));
    });
    const element = html("li", {}, ...tiles, html("span", { class: "sr-only" }, words));
    return { element, tiles };
  }

  /** @type {(made: Made, isMove: boolean) => Promise<void>} */
  #addMade(made, isMove) {
    const row = this.#row([...made.guess], this.look.describe(made));
    this.#made.set(`${made.guess}`, row);
    return this.look.showFeedback(row, made, isMove);
  }

  /** @param {Value[]} values */
  #answerRow(values) {
    const row = this.#row(values, `The answer: ${values.map(this.look.name).join(", ")}.`);
    set(row.element, { "data-answer": true });
    return row;
  }

  /** @returns {Row} */
  #typingRow() {
    const tiles = Array.from({ length: this.look.length }, (_, place) => {
      if (!this.look.isTappable) return html("span", { class: "guess-tile", role: "img" });
      const tile = html("button", { class: "guess-tile", type: "button", tabindex: -1 });
      return onPress(tile, () => this.entry.clear(place));
    });
    return { element: html("li", { "aria-current": "step" }, ...tiles), tiles };
  }

  /** @param {number} [filled] */
  #showTyped(filled) {
    if (!this.#typing) return;
    const { face, name } = this.look;
    const { typed } = this.entry;
    for (const [place, tile] of this.#typing.tiles.entries()) {
      const [value, revealed] = [typed[place], this.#progress.revealed[place]];
      const words = [value === null ? "empty" : name(value)];
      if (revealed !== null) words.push(`hint: ${name(revealed)}`);
      if (tile.ariaLabel !== words.join(", ")) {
        tile.replaceChildren(value === null ? "" : face(value));
        if (revealed !== null) tile.append(html("span", { class: "revealed" }, face(revealed)));
      }
      set(tile, {
        "aria-label": words.join(", "),
        "data-filled": value !== null,
        "data-next": place === typed.indexOf(null),
      });
    }
    if (this.#list.hasAttribute("data-scrolls")) this.#list.scrollTop = this.#list.scrollHeight;
    if (filled !== undefined) pop(this.#typing.tiles[filled]);
  }
}
