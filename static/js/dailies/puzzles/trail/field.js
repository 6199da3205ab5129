// Where a trail may go, how it follows a finger, and which rules it breaks.

import { cellsBetween, isSame } from "../grid.js";

/** @typedef {import("../grid.js").Cell} Cell */
/** @typedef {{ size: number, numbers: Cell[], walls: [Cell, Cell][] }} Clues */

/** @type {(cells: Cell[], cell: Cell) => number} */
export const indexIn = (cells, cell) => cells.findIndex((each) => isSame(each, cell));

/** @type {(one: Cell, other: Cell) => number} */
const stepsBetween = (one, other) => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);

export class Field {
  /** @param {Clues} clues */
  constructor({ size, numbers, walls }) {
    this.numbers = numbers;
    this.walls = walls;
    this.cells = Array.from(
      { length: size ** 2 },
      (_, at) => /** @type {Cell} */ ([Math.floor(at / size), at % size]),
    );
  }

  /** 0 if it has none. @param {Cell} cell */
  numberAt(cell) {
    return indexIn(this.numbers, cell) + 1;
  }

  /** @type {(one: Cell, other: Cell) => boolean} */
  hasWall(one, other) {
    return this.walls.some((wall) => indexIn(wall, one) >= 0 && indexIn(wall, other) >= 0);
  }

  /**
   * The path carried on through some cells, or null if anything is in the way.
   * @type {(path: Cell[], cells: Cell[]) => Cell[] | null}
   */
  extended(path, cells) {
    const longer = [...path];
    for (const cell of cells) {
      const head = longer[longer.length - 1];
      const isFree = indexIn(this.cells, cell) >= 0 && indexIn(longer, cell) < 0;
      const hasEnded = this.numberAt(head) === this.numbers.length;
      if (!isFree || hasEnded || this.hasWall(head, cell)) return null;
      longer.push(cell);
    }
    return longer;
  }

  /**
   * The path carried on to a cell in line with its head, or round a corner that has one way round.
   * @type {(path: Cell[], cell: Cell) => Cell[] | null}
   */
  reaching(path, cell) {
    const head = path[path.length - 1];
    if (head[0] === cell[0] || head[1] === cell[1])
      return this.extended(path, cellsBetween(head, cell));
    if (stepsBetween(head, cell) > 2) return null;
    const [one, other] = [
      this.extended(path, [[head[0], cell[1]], cell]),
      this.extended(path, [[cell[0], head[1]], cell]),
    ];
    return one && other ? null : (one ?? other);
  }

  /**
   * The path once a dragging finger has entered a cell. Brushing an older part rubs nothing out.
   * @type {(path: Cell[], cell: Cell) => Cell[]}
   */
  following(path, cell) {
    const at = indexIn(path, cell);
    if (at < 0) return this.reaching(path, cell) ?? path;
    return path.length - at <= 3 ? path.slice(0, at + 1) : path;
  }

  /**
   * `from` is how much of the path is sound, and `cells` are the ones to mark.
   * @param {Cell[]} path
   * @returns {{ from: number, cells: Cell[], words: string } | null}
   */
  fault(path) {
    const met = path.filter((cell) => this.numberAt(cell));
    const early = met.findIndex((cell, at) => this.numberAt(cell) !== at + 1);
    if (early >= 0) {
      const words = `The trail must reach ${early + 1} before ${this.numberAt(met[early])}.`;
      return { from: indexIn(path, met[early - 1]), cells: [met[early]], words };
    }
    const missed = this.cells.filter((cell) => indexIn(path, cell) < 0);
    if (met.length < this.numbers.length || !missed.length) return null;
    const which = missed.length > 1 ? `these ${missed.length} cells` : "this cell";
    return { from: path.length, cells: missed, words: `The trail has missed ${which}.` };
  }
}
