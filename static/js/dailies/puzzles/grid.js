// A square SVG grid, one unit to a cell, that takes drags and has a cursor for the keyboard.

import { sendNoClick, set, svg } from "../../shared/elements.js";

/** @typedef {[row: number, column: number]} Cell */

/**
 * @typedef {object} Drag
 * @property {(cell: Cell) => void} [enter] each cell reached, with those that a fast finger skipped
 * @property {(x: number, y: number) => void} [move] the finger's place, in cells from the top left
 * @property {() => void} end
 * @property {() => void} cancel the browser took the gesture away
 */

/**
 * @typedef {object} Options
 * @property {number} size
 * @property {string} label
 * @property {[top: number, right: number, bottom: number, left: number]} [margins] in cells
 * @property {boolean} [takesTwoThumbs] a second finger ends the first one's gesture and starts its
 *   own, where otherwise it is ignored
 * @property {(cell: Cell, x: number, y: number, event: PointerEvent) => Drag | null} press
 * @property {(cell: Cell) => string} describe what is in a cell, for a screen reader
 */

/** @type {Record<string, Cell>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
};

/** @type {(one: Cell, other: Cell) => boolean} */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/**
 * The cells after `from` on the way to `to`, each beside the last, keeping near the straight line.
 * @param {Cell} from
 * @param {Cell} to
 */
export function cellsBetween(from, to) {
  const [rows, columns] = [to[0] - from[0], to[1] - from[1]];
  /** @type {Cell[]} */
  const cells = [];
  for (let down = 0, across = 0; down + across < Math.abs(rows) + Math.abs(columns); ) {
    if ((down + 0.5) * Math.abs(columns) < (across + 0.5) * Math.abs(rows)) down++;
    else across++;
    cells.push([from[0] + down * Math.sign(rows), from[1] + across * Math.sign(columns)]);
  }
  return cells;
}

export class Grid {
  /** @type {Cell} */
  cursor = [0, 0];
  /** The puzzle draws in here. It takes no touches, so a redraw never removes a drag's target. */
  picture = svg("g", { "aria-hidden": "true", "pointer-events": "none" });
  #lights = svg("g", { class: "lights" });
  #ring = svg("rect", { class: "cursor", width: 1, height: 1, rx: 0.14 });
  /** @type {{ pointer: number, cell: Cell, drag: Drag } | null} */
  #held = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../play/contract.js").Shell} shell
   * @param {Options} options
   */
  constructor(root, shell, options) {
    this.shell = shell;
    this.options = options;
    const { size, label, margins: [top, right, bottom, left] = [0.1, 0.1, 0.1, 0.1] } = options;
    const viewBox = `${-left} ${-top} ${size + left + right} ${size + top + bottom}`;
    this.element = svg("svg", { class: "puzzle-grid", viewBox, "aria-label": label });
    set(
      this.element,
      shell.isPlayable() ? { role: "application", tabindex: 0 } : { role: "img", tabindex: -1 },
    );
    // A touch is looked for from the top down, so this spares a search of the whole picture.
    const glass = svg("rect", { width: size, height: size, fill: "none", "pointer-events": "all" });
    this.element.append(this.picture, this.#lights, this.#ring, glass);
    this.element.addEventListener("pointerdown", (event) => this.#press(event));
    this.element.addEventListener("pointermove", (event) => this.#move(event));
    this.element.addEventListener("pointerup", (event) => this.#letGo(event)?.end());
    this.element.addEventListener("pointercancel", (event) => this.#letGo(event)?.cancel());
    this.element.addEventListener("touchend", (event) => shell.isPlayable() && sendNoClick(event));
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("focus", () => {
      set(this.#ring, { x: this.cursor[1], y: this.cursor[0] });
    });
    root.append(this.element);
  }

  /** @param {Cell[] | null} cells those that a hint points at */
  light(cells) {
    const lights = (cells ?? []).map(([y, x]) => svg("rect", { x, y, width: 1, height: 1 }));
    this.#lights.replaceChildren(...lights);
  }

  /**
   * Shows the keyboard's cursor on a cell, and reads the cell out.
   * @param {Cell} cell
   */
  moveCursor([row, column] = this.cursor) {
    this.cursor = this.#nearest(column, row);
    const [y, x] = this.cursor;
    set(this.#ring, { x, y, "data-shown": true });
    this.shell.announce(`Row ${y + 1}, column ${x + 1}: ${this.options.describe(this.cursor)}`);
  }

  /**
   * Moves the cursor if the key is an arrow, and says whether it was.
   * @param {KeyboardEvent} event
   */
  arrow({ key }) {
    const step = ARROWS[key];
    if (step) this.moveCursor([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
    return Boolean(step);
  }

  /** @type {(x: number, y: number) => Cell} */
  #nearest(x, y) {
    const within = (/** @type {number} */ at) =>
      Math.max(0, Math.min(this.options.size - 1, Math.floor(at)));
    return [within(y), within(x)];
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { x, y } = this.#pointOf(event);
    const isOutside = Math.min(x, y) < 0 || Math.max(x, y) >= this.options.size;
    if (this.#held && this.options.takesTwoThumbs) {
      this.#letGo({ pointerId: this.#held.pointer })?.end();
    }
    if (this.#held || isOutside || !this.shell.isPlayable()) return;
    this.cursor = this.#nearest(x, y);
    set(this.#ring, { "data-shown": false });
    const drag = this.options.press(this.cursor, x, y, event);
    if (!drag) return;
    this.#held = { pointer: event.pointerId, cell: this.cursor, drag };
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const held = this.#held;
    if (held?.pointer !== event.pointerId) return;
    // A fast finger's corners are only in the points between two frames.
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
      const { x, y } = this.#pointOf(each);
      const cell = this.#nearest(x, y);
      for (const between of cellsBetween(held.cell, cell)) held.drag.enter?.(between);
      held.cell = cell;
      held.drag.move?.(x, y);
    }
  }

  /** @param {{ pointerId: number }} event */
  #letGo(event) {
    const held = this.#held;
    if (held?.pointer !== event.pointerId) return null;
    this.#held = null;
    return held.drag;
  }
}
