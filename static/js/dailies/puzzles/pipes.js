// Pipes: tap a tile to turn it, and hold it to lock it.

import { animate, svg } from "../../shared/elements.js";
import { Grid, isSame } from "./grid.js";
import { armsOf, Network, turned } from "./pipes/network.js";
import { Tile } from "./pipes/tile.js";

/** @typedef {import("./grid.js").Cell} Cell */
/** @typedef {{ grid: string[], locks: Cell[] }} Progress */

const HOLD_MS = 380;
const FLOW_MS = { eachTile: 45, atMost: 600 };
const [CLOCKWISE, ANTICLOCKWISE] = [1, 3];

/** @type {import("../play/contract.js").Draw<{ grid: string[] }, Progress, string[]>} */
export function draw(root, clues, shell) {
  const size = clues.grid.length;
  /** @type {Progress} */
  let progress = { grid: clues.grid, locks: [] };
  let network = new Network(clues.grid);

  /** @param {Cell} cell */
  const numberOf = ([row, column]) => row * size + column;
  /** @param {Cell} cell */
  const isLocked = (cell) => progress.locks.some((lock) => isSame(lock, cell));

  const tiles = network.tiles.map(
    (tile, at) => new Tile([Math.floor(at / size), at % size], tile, at === network.spring),
  );
  const grid = new Grid(root, shell, {
    size,
    label: "Pipes",
    takesTwoThumbs: true,
    press,
    describe,
  });
  const pipes = svg("g", { "stroke-linejoin": "round" }, ...tiles.map((tile) => tile.pipes));
  const bubbles = svg("g", { fill: "none" }, ...tiles.map((tile) => tile.current));
  grid.picture.append(
    ...tiles.map((tile) => tile.floor),
    ...tiles.map((tile) => tile.spill),
    pipes,
    bubbles,
  );

  /** @param {Cell} cell */
  function describe(cell) {
    const at = numberOf(cell);
    const arms = armsOf(network.tiles[at]).map(({ name }) => name);
    const water = network.water.has(at) ? "wet" : "dry";
    return `pipe ${arms.join(" and ")}, ${water}${isLocked(cell) ? ", locked" : ""}`;
  }

  /** @type {(cell: Cell, quarters: number) => void} */
  function turn(cell, quarters) {
    if (!shell.isPlayable()) return;
    if (isLocked(cell)) {
      tiles[numberOf(cell)].rattle();
      shell.say("That tile is locked. Hold it, or press L, to unlock it.");
      return;
    }
    const [row, column] = cell;
    const digits = [...progress.grid[row]];
    digits[column] = turned(network.tiles[numberOf(cell)], quarters).toString(16);
    shell.keep({ ...progress, grid: progress.grid.with(row, digits.join("")) });
  }

  /** @param {Cell} cell */
  function toggleLock(cell) {
    if (!shell.isPlayable()) return;
    const others = progress.locks.filter((lock) => !isSame(lock, cell));
    shell.keep({ ...progress, locks: isLocked(cell) ? others : [...others, cell] });
  }

  /** @type {import("./grid.js").Options["press"]} */
  function press(cell, _x, _y, event) {
    if (event.button === 2) {
      toggleLock(cell);
      return null;
    }
    let wasHeld = false;
    const timer = setTimeout(() => {
      wasHeld = true;
      toggleLock(cell);
    }, HOLD_MS);
    return {
      end() {
        clearTimeout(timer);
        if (!wasHeld) turn(cell, event.shiftKey ? ANTICLOCKWISE : CLOCKWISE);
      },
      cancel: () => clearTimeout(timer),
    };
  }

  /** @param {Network} before */
  function animateFrom(before) {
    for (const [at, tile] of network.tiles.entries()) {
      const quarters = [0, 1, 2, 3].find((each) => turned(before.tiles[at], each) === tile);
      if (quarters) tiles[at].swing(quarters === ANTICLOCKWISE ? -1 : quarters);
    }
    const filled = [...network.water].filter(([at]) => !before.water.has(at));
    const distances = filled.map(([, { distance }]) => distance);
    const nearest = Math.min(...distances);
    const pace = Math.min(FLOW_MS.eachTile, FLOW_MS.atMost / (Math.max(...distances) - nearest));
    return Promise.all(
      filled.map(([at, { distance }]) => tiles[at].fill((distance - nearest) * pace, pace)),
    );
  }

  return {
    async show(position, isMove) {
      const before = network;
      const answer = position.isSolved ? null : position.solution;
      progress = answer ? { grid: answer, locks: [] } : position.progress;
      network = new Network(progress.grid);
      const locks = new Set(position.isSolved ? [] : progress.locks.map(numberOf));
      const fault = network.fault(locks);
      for (const [at, tile] of tiles.entries()) {
        const isFaulty = Boolean(fault?.tiles.includes(at));
        tile.show(network, at, { isLocked: locks.has(at), isFaulty });
      }
      grid.light(position.lights);
      if (fault && !position.lights && shell.isPlayable()) shell.say(fault.words);
      if (!isMove) return;
      await animateFrom(before);
      if (position.isSolved) {
        // Only now, since moving them takes most of a slow phone's time, and taps would wait.
        animate(bubbles, { strokeDashoffset: [0.5, 0] }, { duration: 900, iterations: 4 });
        await Promise.all(
          [...network.water].map(([at, flow]) => tiles[at].swell(flow.distance * 40)),
        );
      }
    },

    key(event) {
      const { key, shiftKey } = event;
      if (key === " " || key === "Enter") turn(grid.cursor, shiftKey ? ANTICLOCKWISE : CLOCKWISE);
      else if (key.toLowerCase() === "l") toggleLock(grid.cursor);
      else return grid.arrow(event);
      grid.moveCursor();
      return true;
    },
  };
}
