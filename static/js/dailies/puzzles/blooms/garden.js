// Blooms' rows, columns and beds, and the rules that the flowers break.

import { BLANK, includes, linesOf, markAt, marked } from "../marking.js";

/** @typedef {import("../grid.js").Cell} Cell */
/** @typedef {{ words: string, cells: Cell[] }} Fault */

export const [FLOWER, CROSS] = ["*", "x"];

/** @type {(one: Cell, other: Cell) => boolean} */
const isTouching = (one, other) =>
  Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1])) === 1;

export class Garden {
  /** @param {string[]} beds */
  constructor(beds) {
    const letters = [...new Set(beds.join(""))];
    this.plots = [
      ...linesOf(beds.length),
      ...letters.map((letter) => ({ name: "The striped bed", cells: marked(beds, letter) })),
    ];
  }

  /**
   * The blank cells where the flowers so far allow no other.
   * @param {string[]} marks
   */
  ruledOut(marks) {
    const flowers = marked(marks, FLOWER);
    const planted = this.plots.filter(({ cells }) => flowers.some((each) => includes(cells, each)));
    return marked(marks, BLANK).filter(
      (cell) =>
        planted.some(({ cells }) => includes(cells, cell)) ||
        flowers.some((flower) => isTouching(flower, cell)),
    );
  }

  /**
   * @param {string[]} marks
   * @returns {Fault[]}
   */
  faults(marks) {
    const flowers = marked(marks, FLOWER);
    const faults = [];
    for (const { name, cells } of this.plots) {
      const count = flowers.filter((flower) => includes(cells, flower)).length;
      if (count > 1) faults.push({ words: `${name} has ${count} flowers, and needs one.`, cells });
    }
    const cells = flowers.filter((flower) => flowers.some((other) => isTouching(flower, other)));
    if (cells.length) faults.push({ words: "Flowers may not touch, even at a corner.", cells });
    return faults;
  }

  /**
   * Why a board with nowhere left to plant is not solved.
   * @param {string[]} marks
   */
  shortfall(marks) {
    const isFull = marked(marks, BLANK).length === this.ruledOut(marks).length;
    const bare = this.plots.find(({ cells }) => cells.every((at) => markAt(marks, at) !== FLOWER));
    return isFull && bare ? `${bare.name} still needs a flower.` : "";
  }
}
