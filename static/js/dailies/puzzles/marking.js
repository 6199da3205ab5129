// For puzzles whose progress is a grid of marks, with a letter to a cell.

import { svg } from "../../shared/elements.js";

/** @typedef {import("./grid.js").Cell} Cell */
/** @typedef {{ evidence: Cell[], found: Cell[] }} Lights */

export const BLANK = ".";
// In cells. A tap that wobbles over a line is still a tap.
const WOBBLE = 0.3;

/** @type {(marks: string[], cell: Cell) => string | undefined} */
export const markAt = (marks, [row, column]) => marks[row]?.[column];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includes = (cells, [row, column]) => cells.some(([y, x]) => y === row && x === column);

/** @type {(marks: string[]) => Cell[]} */
export const everyCell = (marks) => block([0, 0], [marks.length - 1, marks.length - 1]);

/** @type {(marks: string[], mark: string) => Cell[]} */
export const marked = (marks, mark) =>
  everyCell(marks).filter((cell) => markAt(marks, cell) === mark);

/** @type {(marks: string[], cells: Cell[], mark: string) => string[]} */
export const withMark = (marks, cells, mark) =>
  marks.map((row, y) => [...row].map((old, x) => (includes(cells, [y, x]) ? mark : old)).join(""));

/**
 * The smallest rectangle that holds these cells, in reading order.
 * @param {Cell[]} cells
 */
export function block(...cells) {
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  /** @type {Cell[]} */
  const inside = [];
  for (let row = Math.min(...rows); row <= Math.max(...rows); row++) {
    for (let column = Math.min(...columns); column <= Math.max(...columns); column++) {
      inside.push([row, column]);
    }
  }
  return inside;
}

/**
 * The rows, then the columns.
 * @param {number} size
 */
export function linesOf(size) {
  const [indexes, last] = [[...Array(size).keys()], size - 1];
  return [
    ...indexes.map((y) => ({ name: `Row ${y + 1}`, cells: block([y, 0], [y, last]) })),
    ...indexes.map((x) => ({ name: `Column ${x + 1}`, cells: block([0, x], [last, x]) })),
  ];
}

/**
 * The path of the lines between cells.
 * @param {number} size
 */
export const ruling = (size) =>
  Array.from({ length: size - 1 }, (_, at) => `M0 ${at + 1}h${size}M${at + 1} 0v${size}`).join("");

/**
 * Rings the cells that a hint has marked.
 * @param {Lights | null} lights
 */
export const rings = (lights) =>
  (lights?.found ?? []).map(([y, x]) => {
    const ring = { fill: "none", stroke: "var(--ink)", "stroke-width": 0.06 };
    return svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.42, ...ring });
  });

/**
 * A tap or a drag, which is drawn as it goes and kept when the finger lifts.
 * @param {Cell} start
 * @param {[x: number, y: number]} point
 * @param {object} gesture
 * @param {(path: Cell[]) => string[]} gesture.result from the cells passed: one, for a tap
 * @param {(marks?: string[]) => void} gesture.preview
 * @param {(marks: string[]) => void} gesture.keep
 * @returns {import("./grid.js").Drag}
 */
export function marking(start, [left, top], { result, preview, keep }) {
  const path = [start];
  let drawn = 1;
  return {
    enter: (cell) => path.push(cell),
    move(x, y) {
      const isWobble = drawn === 1 && Math.hypot(x - left, y - top) < WOBBLE;
      if (isWobble || drawn === path.length) return;
      drawn = path.length;
      preview(result(path));
    },
    end: () => keep(result(path.slice(0, drawn))),
    cancel: () => preview(),
  };
}
