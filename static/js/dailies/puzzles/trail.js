// Trail: drag to draw, drag back to rub out, and touch the trail to cut it back.

import { ARROWS, cellsBetween, Grid } from "./grid.js";
import { Field, indexIn } from "./trail/field.js";
import { Scenery } from "./trail/scenery.js";

/** @typedef {import("./grid.js").Cell} Cell */

// How far a finger may stray from a cell's centre, so that wobbling along a border draws nothing.
const SLACK = 0.62;

/** @type {import("../play/contract.js").Draw<import("./trail/field.js").Clues, Cell[], Cell[]>} */
export function draw(root, clues, shell) {
  const field = new Field(clues);
  const scenery = new Scenery(field, clues.size);
  const grid = new Grid(root, shell, { size: clues.size, label: "Trail", press, describe });
  grid.picture.append(scenery.element);
  grid.cursor = clues.numbers[0];
  // What the shell has, and what is on show, which runs ahead of it during a drag.
  let kept = [clues.numbers[0]];
  let path = kept;

  /** @type {(cell: Cell, direction: Cell) => Cell} */
  const beside = ([row, column], [down, across]) => [row + down, column + across];

  /** @type {(at: number, before: number) => number} */
  const lineUnder = (at, before) =>
    Math.abs(at - 0.5 - before) < SLACK
      ? before
      : Math.max(0, Math.min(clues.size - 1, Math.floor(at)));

  /** @param {Cell} cell */
  function describe(cell) {
    const [number, step] = [field.numberAt(cell), indexIn(path, cell) + 1];
    const walls = Object.entries(ARROWS)
      .filter(([, direction]) => field.hasWall(cell, beside(cell, direction)))
      .map(([key]) => `wall ${key.replace("Arrow", "").toLowerCase()}`);
    const parts = [number && `number ${number}`, step ? `step ${step}` : "not walked", ...walls];
    return parts.filter(Boolean).join(", ");
  }

  /** @param {Cell[]} next */
  function walk(next) {
    const reached = next.slice(path.length).map((cell) => field.numberAt(cell));
    for (const number of reached.filter(Boolean)) scenery.greet(number);
    const fault = field.fault(next);
    if (next.length !== path.length) shell.say(fault?.words ?? "");
    path = next;
    scenery.show(path, fault);
  }

  function keep() {
    if (shell.isPlayable() && String(path) !== String(kept)) shell.keep(path);
  }

  /** @type {import("./grid.js").Options["press"]} */
  function press(cell) {
    const at = indexIn(path, cell);
    const start = at >= 0 ? path.slice(0, at + 1) : field.reaching(path, cell);
    if (!start) {
      shell.say(path.length > 1 ? "Carry on from the end of the trail." : "Start from the 1.");
      return null;
    }
    walk(start);
    let finger = cell;
    const isOver = () => path.length === field.cells.length && !field.fault(path);
    return {
      move(x, y) {
        /** @type {Cell} */
        const next = [lineUnder(y, finger[0]), lineUnder(x, finger[1])];
        for (const each of cellsBetween(finger, next)) {
          if (shell.isPlayable() && !isOver()) walk(field.following(path, each));
        }
        finger = next;
        // The clock stops on the last cell, and not when the finger lifts.
        if (isOver()) keep();
      },
      end: keep,
      cancel: keep,
    };
  }

  return {
    async show({ progress, solution, isSolved, lights }, isMove) {
      kept = solution && !isSolved ? solution : progress;
      path = kept;
      const fault = field.fault(path);
      scenery.show(path, fault);
      scenery.dot(lights?.links ?? []);
      grid.light(lights?.cells ?? null);
      if (fault && !lights && shell.isPlayable()) shell.say(fault.words);
      if (isMove && isSolved) await scenery.retrace(path);
    },

    key(event) {
      if (!shell.isPlayable()) return false;
      const direction = ARROWS[event.key];
      if (direction && event.shiftKey) return grid.arrow(event);
      if (direction) walk(field.following(path, beside(path[path.length - 1], direction)));
      else if (event.key === "Backspace") walk(path.slice(0, Math.max(1, path.length - 1)));
      else return false;
      keep();
      grid.moveCursor(path[path.length - 1]);
      return true;
    },
  };
}
