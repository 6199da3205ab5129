// Storm: drag out clouds to match the counts.

import { animate, svg } from "../../shared/elements.js";
import { ARROWS, Grid, isSame } from "./grid.js";
import { BLANK, block, markAt, marked, marking, rings, withMark } from "./marking.js";
import * as scenery from "./storm/scenery.js";
import { CLEAR, SHADED, weather } from "./storm/weather.js";

/** @typedef {import("./grid.js").Cell} Cell */

/** @type {Record<string, string>} */
const NEXT = { [BLANK]: SHADED, [SHADED]: CLEAR, [CLEAR]: BLANK };
/** @type {Record<string, string>} */
const NAMES = { [BLANK]: "blank", [SHADED]: "shaded", [CLEAR]: "clear" };
/** @type {Record<string, string>} */
const KEYS = { x: CLEAR, backspace: BLANK, delete: BLANK };

/** @type {import("../play/contract.js").Draw<import("./storm/weather.js").Clues, string[], string[]>} */
export function draw(root, clues, shell) {
  const size = clues.grid.length;
  const [clouds, details, hinted] = [svg("g"), svg("g"), svg("g")];
  let marks = clues.grid;
  /** @type {{ corner: Cell, before: string[] } | null} the rectangle that Shift is drawing */
  let stretch = null;

  const isFree = (/** @type {Cell} */ cell) => markAt(clues.grid, cell) === BLANK;
  const at = (/** @type {Cell} */ cell) => String(markAt(marks, cell));
  /** @type {(cell: Cell, mark: string) => string[]} */
  const withOne = (cell, mark) => withMark(marks, [cell].filter(isFree), mark);

  const grid = new Grid(root, shell, {
    size,
    label: `Storm. Rows need ${clues.rows.join(", ")}. Columns need ${clues.columns.join(", ")}.`,
    margins: [0.85, 0.1, 0.1, 0.85],
    takesTwoThumbs: true,
    describe: (cell) =>
      `${NAMES[at(cell)]}${isFree(cell) ? "" : ", given"}. ` +
      `The row needs ${clues.rows[cell[0]]}, and the column ${clues.columns[cell[1]]}.`,
    press(start, x, y, event) {
      const isNote = event.button === 2;
      stretch = null;
      if (at(start) === BLANK) paint(withOne(start, isNote ? CLEAR : SHADED));
      return marking(start, [x, y], {
        result(path) {
          const end = path[path.length - 1];
          if (!isSame(start, end)) return dragged(marks, start, end, isNote);
          return withOne(start, isNote && at(start) === BLANK ? CLEAR : NEXT[at(start)]);
        },
        preview: paint,
        keep(after) {
          shell.keep(after);
          // Unless it was kept, and so drawn, the preview is still showing.
          if (marks !== after) paint();
        },
      });
    },
  });
  const counts = [
    ...clues.rows.map((number, y) => new scenery.Count(number, [y, -1])),
    ...clues.columns.map((number, x) => new scenery.Count(number, [-1, x])),
  ];
  grid.picture.append(
    scenery.sky(size),
    clouds,
    scenery.lines(size),
    details,
    ...marked(clues.grid, SHADED).map(scenery.lightning),
    ...marked(clues.grid, CLEAR).map(scenery.sun),
    ...counts.map((count) => count.element),
    hinted,
  );

  /**
   * A rectangle shades, or rubs out if it is all shaded already. From a clear cell it marks clear.
   * @type {(before: string[], from: Cell, to: Cell, isNote?: boolean) => string[]}
   */
  function dragged(before, from, to, isNote) {
    const cells = block(from, to).filter(isFree);
    if (isNote || markAt(before, from) === CLEAR) {
      const blanks = cells.filter((cell) => markAt(before, cell) === BLANK);
      return withMark(before, blanks, CLEAR);
    }
    const isShaded = cells.every((cell) => markAt(before, cell) === SHADED);
    return withMark(before, cells, isShaded ? BLANK : SHADED);
  }

  /** Draws these marks, and returns what is wrong with them. */
  function paint(shown = marks, isOver = false) {
    const now = weather(clues, shown);
    clouds.replaceChildren(...now.clouds.map(scenery.cloud));
    details.replaceChildren(
      ...marked(shown, isOver ? SHADED : CLEAR)
        .filter(isFree)
        .map(isOver ? scenery.rain : scenery.dot),
    );
    for (const [index, count] of counts.entries()) count.show(now.lines[index]);
    return [...now.lines, ...now.clouds].find(({ fault }) => fault)?.fault;
  }

  return {
    async show({ progress, lights, solution, isSolved }, isMove) {
      stretch = null;
      marks = solution && !isSolved ? solution : progress;
      const fault = paint(marks, Boolean(solution));
      grid.light(lights?.evidence ?? null);
      hinted.replaceChildren(...rings(lights));
      if (fault) shell.say(fault);
      if (!isSolved || !isMove) return;
      const swelling = [...clouds.children].map((cloud, index) =>
        animate(cloud, { scale: [1, 1.12, 1] }, { duration: 450, delay: index * 70 }),
      );
      await Promise.all(swelling);
    },

    key(event) {
      const key = event.key.toLowerCase();
      if (event.shiftKey && event.key in ARROWS) {
        const { corner, before } = stretch ?? { corner: grid.cursor, before: marks };
        grid.arrow(event);
        shell.keep(dragged(before, corner, grid.cursor));
        stretch = { corner, before };
        return true;
      }
      if (key !== "shift") stretch = null;
      const mark = [" ", "enter"].includes(key) ? NEXT[at(grid.cursor)] : KEYS[key];
      if (!mark) return grid.arrow(event);
      shell.keep(withOne(grid.cursor, mark));
      grid.moveCursor();
      return true;
    },
  };
}
