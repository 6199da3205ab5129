// Blooms: cross cells off, and plant a flower in each row, column and bed.

import { animate, svg } from "../../shared/elements.js";
import { CROSS, FLOWER, Garden } from "./blooms/garden.js";
import * as scenery from "./blooms/scenery.js";
import { ARROWS, Grid } from "./grid.js";
import { BLANK, everyCell, includes, markAt, marked, marking, rings, withMark } from "./marking.js";

/** @typedef {import("./grid.js").Cell} Cell */

/** @type {Record<string, string>} */
const NEXT = { [BLANK]: CROSS, [CROSS]: FLOWER, [FLOWER]: BLANK };
/** @type {Record<string, string>} */
const NAMES = { [BLANK]: "blank", [CROSS]: "crossed off", [FLOWER]: "a flower" };
/** @type {Record<string, string>} */
const KEYS = { f: FLOWER, x: CROSS, backspace: BLANK, delete: BLANK };

/** @type {import("../play/contract.js").Draw<{ grid: string[] }, string[], number[]>} */
export function draw(root, { grid: beds }, shell) {
  const garden = new Garden(beds);
  const [warnings, notes, flowers, hinted] = [svg("g"), svg("g"), svg("g"), svg("g")];
  const bare = beds.map((row) => BLANK.repeat(row.length));
  let marks = bare;

  const at = (/** @type {Cell} */ cell) => String(markAt(marks, cell));
  /** @type {(cells: Cell[], old: string, mark: string) => string[]} */
  const replaced = (cells, old, mark) =>
    withMark(
      marks,
      cells.filter((cell) => at(cell) === old),
      mark,
    );

  const grid = new Grid(root, shell, {
    size: beds.length,
    label: `Blooms, ${beds.length} by ${beds.length}`,
    takesTwoThumbs: true,
    describe(cell) {
      const mark = includes(garden.ruledOut(marks), cell) ? "ruled out" : NAMES[at(cell)];
      return `bed ${markAt(beds, cell)?.toUpperCase()}, ${mark}`;
    },
    press(start, x, y, event) {
      const isPlanting = event.button === 2 && at(start) !== FLOWER;
      const tapped = withMark(marks, [start], isPlanting ? FLOWER : NEXT[at(start)]);
      if (at(start) === BLANK) paint(tapped);
      return marking(start, [x, y], {
        result(path) {
          if (path.length === 1) return tapped;
          return at(start) === CROSS ? replaced(path, CROSS, BLANK) : replaced(path, BLANK, CROSS);
        },
        preview: paint,
        keep: shell.keep,
      });
    },
  });
  grid.picture.append(...scenery.ground(beds), warnings, scenery.edging(beds));
  grid.picture.append(notes, flowers, hinted);
  // The cursor's ink, which must not pass for a bed's edging.
  grid.element.style.setProperty("--ink", "light-dark(#1747c9, #9cc4ff)");

  function paint(shown = marks) {
    const faulty = garden.faults(shown).flatMap((fault) => fault.cells);
    const striped = everyCell(beds).filter((cell) => includes(faulty, cell));
    warnings.replaceChildren(...striped.map(scenery.stripes));
    notes.replaceChildren(
      ...marked(shown, CROSS).map(scenery.cross),
      ...garden.ruledOut(shown).map(scenery.dot),
    );
    flowers.replaceChildren(...marked(shown, FLOWER).map((cell) => scenery.flower(beds, cell)));
  }

  return {
    async show({ progress, lights, solution, isSolved }, isMove) {
      const before = marks;
      const answer = solution?.map((column, row) => /** @type {Cell} */ ([row, column]));
      marks = answer ? withMark(bare, answer, FLOWER) : progress;
      paint();
      if (answer) notes.replaceChildren();
      grid.light(lights?.evidence ?? null);
      hinted.replaceChildren(...rings(lights));
      if (lights) hinted.prepend(scenery.veil(beds, [...lights.evidence, ...lights.found]));
      shell.say(garden.faults(marks)[0]?.words ?? garden.shortfall(marks));
      if (!isMove) return;
      const opening = marked(marks, FLOWER).map((cell, index) => {
        const bloom = flowers.children[index].children[0];
        if (isSolved) {
          const dance = { scale: [1, 1.45, 1], rotate: ["0deg", "360deg"] };
          return animate(bloom, dance, { duration: 600, delay: index * 55, easing: "ease-in-out" });
        }
        const isNew = markAt(before, cell) !== FLOWER;
        return isNew && animate(bloom, { scale: [0.4, 1.15, 1] }, { duration: 200 });
      });
      await Promise.all(opening);
    },

    key(event) {
      const [key, from] = [event.key.toLowerCase(), grid.cursor];
      if (event.key in ARROWS) {
        grid.arrow(event);
        if (event.shiftKey) shell.keep(replaced([from, grid.cursor], BLANK, CROSS));
        return true;
      }
      const mark = [" ", "enter"].includes(key) ? NEXT[at(from)] : KEYS[key];
      if (!mark) return false;
      shell.keep(withMark(marks, [from], mark));
      grid.moveCursor();
      return true;
    },
  };
}
