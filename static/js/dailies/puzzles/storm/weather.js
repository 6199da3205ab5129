// Storm's clouds and counts, and the rules that they break.

import { BLANK, block, includes, linesOf, markAt, marked } from "../marking.js";

/** @typedef {import("../grid.js").Cell} Cell */
/** @typedef {{ rows: number[], columns: number[], grid: string[] }} Clues */
/** @typedef {{ cells: Cell[], isMet: boolean, fault: string }} Line */
/** @typedef {{ cells: Cell[], fault: string }} Cloud */

export const [SHADED, CLEAR] = ["#", "o"];

/**
 * A fault is only what no more shading could mend, until the counts make the board look done.
 * @param {Clues} clues
 * @param {string[]} marks
 * @returns {{ lines: Line[], clouds: Cloud[] }}
 */
export function weather({ rows, columns }, marks) {
  const counts = [...rows, ...columns];
  const lines = linesOf(marks.length).map(({ name, cells }, index) => {
    const [shaded, blank] = [SHADED, BLANK].map(
      (mark) => cells.filter((cell) => markAt(marks, cell) === mark).length,
    );
    const spare = counts[index] - shaded;
    let fault = "";
    if (spare < 0) fault = `${name} has ${shaded} shaded, but needs ${counts[index] || "none"}.`;
    if (spare > blank)
      fault = `${name} has too many marked clear: it needs ${counts[index]} shaded.`;
    return { cells, spare, isMet: spare === 0, fault };
  });
  const looksDone = lines.every((line) => line.isMet);
  const isOpen = (/** @type {Cell} */ cell) => !looksDone && markAt(marks, cell) === BLANK;

  /** @param {Cell[]} cells */
  function faultOf(cells) {
    const box = block(...cells);
    const gaps = box.filter((cell) => !includes(cells, cell));
    const overfills = lines.some(
      (line) => gaps.filter((gap) => includes(line.cells, gap)).length > Math.max(0, line.spare),
    );
    if (overfills || !gaps.every(isOpen)) {
      return "The marked cloud cannot be a rectangle, and clouds never touch.";
    }
    /** @type {(down: number, across: number) => boolean} */
    const canSpread = (down, across) =>
      box.some(([y, x]) => includes(box, [y + down, x + across])) ||
      [1, -1].some((way) => box.every(([y, x]) => isOpen([y + down * way, x + across * way])));
    return canSpread(1, 0) && canSpread(0, 1) ? "" : "The marked cloud must be at least 2 by 2.";
  }

  return { lines, clouds: touching(marks).map((cells) => ({ cells, fault: faultOf(cells) })) };
}

/**
 * The shaded cells, in groups that touch at a side or a corner.
 * @param {string[]} marks
 */
function touching(marks) {
  /** @type {Cell[][]} */
  let groups = [];
  for (const [row, column] of marked(marks, SHADED)) {
    const joined = groups.filter((group) =>
      group.some(([y, x]) => Math.abs(y - row) <= 1 && Math.abs(x - column) <= 1),
    );
    groups = groups.filter((group) => !joined.includes(group));
    groups.push([...joined.flat(), [row, column]]);
  }
  return groups;
}
