// Lattice: 21 tiles, swapped by a drag, by two taps or with the keyboard.

import { html, set, shake } from "../../shared/elements.js";
import { ARROWS, isSame } from "./grid.js";
import { carry } from "./tiles/dragging.js";
import { GREEN, MARKS } from "./tiles/marks.js";
import { bounce, flip, pop, slide } from "./tiles/motion.js";
import { onPress } from "./tiles/pressing.js";

/** @typedef {import("./grid.js").Cell} Cell */
/** @typedef {{ grid: string[] }} Clues */
/** @typedef {{ grid: string[], marks: string[], swaps: [Cell, Cell][] }} Progress */
/** @typedef {import("../play/contract.js").Position<Clues, Progress, string[]>} Position */
/** @typedef {{ cell: Cell, element: HTMLElement, face: HTMLElement, letter: string, mark: string }} Tile */

const HOLE = ".";

/** @param {Tile} tile */
const describe = ({ cell: [row, column], letter, mark }) =>
  `Row ${row + 1}, column ${column + 1}: ${letter} ${MARKS[mark]?.meaning ?? "was the answer"}`;

/** @param {Tile[]} tiles */
const faces = (tiles) => tiles.map((tile) => tile.face);

/** @param {Tile} tile */
function paint(tile) {
  tile.face.textContent = tile.letter;
  set(tile.face, { "data-mark": MARKS[tile.mark]?.colour ?? "answer" });
  set(tile.element, { "aria-label": describe(tile) });
}

/** @type {(one: Tile, other: Tile) => void} */
function exchange(one, other) {
  [one.letter, other.letter] = [other.letter, one.letter];
  [one.mark, other.mark] = [other.mark, one.mark];
  paint(one);
  paint(other);
}

class Lattice {
  #count = html("p", { class: "swaps-left" });
  /** @type {Tile[]} */
  #tiles;
  /** @type {Tile} */
  #cursor;
  /** @type {Tile | null} */
  #picked = null;
  #isCarrying = false;
  #isSending = false;
  /** @type {[Tile, Tile][]} swaps that are on the screen, and wait behind the one being sent */
  #unsent = [];
  /** @type {Promise<unknown> | null} */
  #sliding = null;
  /** @type {Position | null} */
  #position = null;

  /**
   * @param {HTMLElement} root
   * @param {Clues} clues
   * @param {import("../play/contract.js").Shell} shell
   */
  constructor(root, { grid }, shell) {
    this.shell = shell;
    this.#tiles = grid.flatMap((letters, row) =>
      [...letters].flatMap((letter, column) => (letter === HOLE ? [] : this.#tile([row, column]))),
    );
    this.#cursor = this.#tiles[0];
    const elements = this.#tiles.map((tile) => tile.element);
    const tiles = html("div", { role: "group", "aria-label": "Lattice" }, ...elements);
    root.append(html("div", { class: "lattice" }, tiles, shell.isPlayable() ? this.#count : ""));
    if (shell.isPlayable()) this.#cursor.element.tabIndex = 0;
  }

  /** @type {(position: Position, isMove: boolean) => Promise<void>} */
  async show(position, isMove) {
    this.#position = position;
    const { progress, lights, solution, isSolved, most } = position;
    const changed = this.#tiles.filter((tile) => {
      const [row, column] = tile.cell;
      const before = tile.mark;
      tile.letter = progress.grid[row][column].toUpperCase();
      tile.mark = progress.marks[row][column];
      paint(tile);
      set(tile.element, {
        "data-lit": Boolean(lights?.some((/** @type {Cell} */ cell) => isSame(cell, tile.cell))),
        "aria-disabled":
          (tile.mark === GREEN || solution !== null) && this.#count.isConnected && "true",
      });
      return tile.mark !== before;
    });
    if (solution || this.#picked?.mark === GREEN) this.#pick(null);
    this.#showCount(progress.swaps.length, most);

    if (isMove && !lights) {
      const swapped = (progress.swaps.at(-1) ?? []).flatMap((cell) => this.#at(cell) ?? []);
      const news = [...new Set([...swapped, ...changed])].map(describe);
      this.shell.announce([...news, this.#count.textContent].join(". "));
      for (const tile of changed) if (tile.mark === GREEN) pop(tile.face);
    }
    if (solution) this.#unsent = [];
    for (const swap of this.#unsent) exchange(...swap);

    if (isMove && solution) await this.#sliding;
    if (isMove && isSolved) await bounce(faces(this.#tiles), 600);
    if (solution && !isSolved) await this.#showSolution(solution, isMove);
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    const step = ARROWS[key];
    if (!this.#isOpen || !(step || key === " " || key === "Enter")) return false;
    const [row, column] = this.#cursor.cell;
    /** @param {number} far */
    const along = (far) => this.#at([row + step[0] * far, column + step[1] * far]);
    if (step) this.#cursor = along(1) ?? along(2) ?? this.#cursor;
    else this.#choose(this.#cursor);
    this.#cursor.element.focus({ preventScroll: true });
    return true;
  }

  get #isOpen() {
    return !this.#position?.solution && (this.#isSending || this.shell.isPlayable());
  }

  /** @param {Cell} cell */
  #at(cell) {
    return this.#tiles.find((tile) => isSame(tile.cell, cell));
  }

  /** @type {(cell: Cell) => Tile} */
  #tile(cell) {
    const element = this.shell.isPlayable()
      ? html("button", { type: "button", tabindex: -1, "aria-pressed": "false" })
      : html("span", { role: "img" });
    set(element, { class: "lattice-cell", "data-cell": `${cell}` });
    element.style.gridArea = `${cell[0] + 1} / ${cell[1] + 1}`;
    const face = element.appendChild(html("span", { class: "lattice-tile" }));
    const tile = { cell, element, face, letter: "", mark: "" };
    element.addEventListener("focus", () => {
      this.#cursor = tile;
      for (const each of this.#tiles) each.element.tabIndex = each === tile ? 0 : -1;
    });
    onPress(element, (pointer) => {
      if (!this.#isOpen || this.#isCarrying) return;
      if (pointer && tile.mark !== GREEN) this.#drag(tile, pointer);
      else this.#choose(tile);
    });
    return tile;
  }

  /** @type {(tile: Tile, press: PointerEvent) => Promise<void>} */
  async #drag(tile, press) {
    const others = this.#tiles.filter((each) => each !== tile && each.mark !== GREEN);
    this.#isCarrying = true;
    const landed = await carry(
      tile.element,
      tile.face,
      press,
      others.map((each) => each.element),
    );
    this.#isCarrying = false;
    const other = others.find((each) => each.element === landed);
    if (other) return this.#swap(tile, other);
    slide(tile.face, tile.face.getBoundingClientRect());
    if (landed === tile.element) this.#choose(tile);
  }

  /** @param {Tile} tile */
  #choose(tile) {
    if (tile.mark === GREEN) {
      shake(tile.face);
      this.shell.announce("Green tiles stay where they are.");
    } else if (this.#picked && this.#picked !== tile) this.#swap(this.#picked, tile);
    else this.#pick(this.#picked ? null : tile);
  }

  /** @param {Tile | null} tile */
  #pick(tile) {
    this.#picked?.element.setAttribute("aria-pressed", "false");
    tile?.element.setAttribute("aria-pressed", "true");
    this.#picked = tile;
  }

  /**
   * Shown at once. The server takes one swap at a time, so a quick second one waits its turn.
   * @type {(one: Tile, other: Tile) => void}
   */
  #swap(one, other) {
    this.#pick(null);
    const [from, to] = [one, other].map(({ face }) => face.getBoundingClientRect());
    exchange(one, other);
    this.#sliding = Promise.all([slide(one.face, to), slide(other.face, from)]);
    this.#unsent.push([one, other]);
    if (!this.#isSending) this.#send();
  }

  async #send() {
    this.#isSending = true;
    for (let swap = this.#unsent.shift(); swap; swap = this.#unsent.shift()) {
      if (await this.shell.send(swap.map((tile) => tile.cell))) continue;
      this.#unsent = [];
      if (this.#position) this.show(this.#position, false);
      for (const tile of swap) shake(tile.face);
    }
    this.#isSending = false;
  }

  /** @type {(made: number, most: number | null) => void} */
  #showCount(made, most) {
    const count = most === null ? made : most - made;
    const words = ` ${count === 1 ? "swap" : "swaps"} ${most === null ? "made" : "left"}`;
    this.#count.replaceChildren(html("b", {}, `${count}`), words);
  }

  /** @type {(solution: string[], isMove: boolean) => Promise<void>} */
  async #showSolution(solution, isMove) {
    const wrong = this.#tiles.filter((tile) => tile.mark !== GREEN);
    /** @param {number} order */
    const correct = (order) => {
      const [row, column] = wrong[order].cell;
      paint(Object.assign(wrong[order], { letter: solution[row][column].toUpperCase(), mark: "" }));
    };
    if (isMove) await flip(faces(wrong), correct);
    else for (const order of wrong.keys()) correct(order);
  }
}

/** @type {import("../play/contract.js").Draw<Clues, Progress, string[]>} */
export const draw = (root, clues, shell) => new Lattice(root, clues, shell);
