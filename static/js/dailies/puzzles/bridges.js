// Bridges: drag from an island, tap the sea between two, or tap one and then the other.

import { svg } from "../../shared/elements.js";
import { Chart, farEnd } from "./bridges/chart.js";
import { IslandPicture, LanePicture, sea, Wake } from "./bridges/scenery.js";
import { ARROWS, Grid, isSame } from "./grid.js";

/** @typedef {import("./grid.js").Cell} Cell */
/** @typedef {import("./bridges/chart.js").Bridge} Bridge */
/** @typedef {import("./bridges/chart.js").Island} Island */
/** @typedef {import("./bridges/chart.js").Lane} Lane */

// In cells.
const MARGIN = 0.22;
const ISLAND_REACH = 0.68;
const SHORTEST_DRAG = 0.4;

/** @type {import("../play/contract.js").Draw<{ grid: string[] }, Bridge[], Bridge[]>} */
export function draw(root, clues, shell) {
  const size = clues.grid.length;
  const chart = new Chart(clues.grid);
  const lanes = new Map(chart.lanes.map((lane) => [lane, new LanePicture(lane)]));
  const islands = new Map(chart.islands.map((island) => [island, new IslandPicture(island)]));
  const wake = new Wake();
  /** The island that the next tap or arrow builds from. @type {Island | undefined} */
  let chosen;

  const grid = new Grid(root, shell, {
    size,
    label: "Bridges",
    margins: [MARGIN, MARGIN, MARGIN, MARGIN],
    press,
    describe,
  });
  grid.cursor = chart.islands[0].cell;
  grid.picture.append(
    svg(
      "g",
      { transform: "translate(.5 .5)" },
      sea(chart, size, MARGIN),
      ...[...islands.values()].map(({ shallows }) => shallows),
      ...[wake, ...lanes.values(), ...islands.values()].map(({ element }) => element),
    ),
  );

  /** @param {Cell} cell */
  const islandAt = (cell) => chart.islands.find((island) => isSame(island.cell, cell));

  /** @param {Cell} cell */
  function describe(cell) {
    const island = islandAt(cell);
    if (!island) return "sea";
    const ways = Object.entries(ARROWS).flatMap(([key, direction]) => {
      const lane = chart.laneTowards(island, direction);
      const bridges = lane && ["no bridge", "one bridge", "two bridges"][lane.count];
      return lane
        ? [`${key.replace("Arrow", "")}, ${bridges} to a ${farEnd(lane, island).number}`]
        : [];
    });
    return [`island of ${island.number}`, ...ways].join(". ");
  }

  /** @param {Island} [island] */
  function choose(island) {
    chosen = island;
    wake.show(island ? chart.lanesOf(island).filter((lane) => !chart.blockers(lane).length) : []);
  }

  /** @param {Lane | undefined} lane */
  function build(lane) {
    choose();
    if (!lane || !shell.isPlayable()) return;
    const blockers = lane.count ? [] : chart.blockers(lane);
    for (const blocker of blockers) lanes.get(blocker)?.flash();
    if (blockers.length) shell.say("Bridges cannot cross.");
    else shell.keep(chart.cycled(lane));
  }

  /** @param {Island} island */
  function tapIsland(island) {
    const lane = chart.lanesOf(island).find((each) => farEnd(each, island) === chosen);
    if (lane) build(lane);
    else choose(island === chosen ? undefined : island);
  }

  /** @type {import("./grid.js").Options["press"]} */
  function press(_cell, startX, startY) {
    const [row, column] = [startY - 0.5, startX - 0.5];
    const gap = (/** @type {Island} */ { cell }) => Math.hypot(cell[0] - row, cell[1] - column);
    const island = nearest(
      chart.islands.filter((each) => gap(each) < ISLAND_REACH),
      gap,
    );
    const under = chart.lanesNear(row, column);
    let hasMoved = false;
    /** @type {Lane | undefined} */
    let aim;
    return {
      move(x, y) {
        const [down, across] = [y - startY, x - startX];
        const isFar = Math.hypot(down, across) > SHORTEST_DRAG;
        const isAcross = Math.abs(across) > Math.abs(down);
        hasMoved ||= isFar;
        if (!isFar) aim = undefined;
        else if (!island) aim = under.find((lane) => lane.isAcross === isAcross);
        else
          aim = chart.laneTowards(island, isAcross ? [0, Math.sign(across)] : [Math.sign(down), 0]);
        if (hasMoved) wake.show(aim ? [aim] : []);
      },
      end() {
        if (hasMoved) build(aim);
        else if (island) tapIsland(island);
        else build(under.find((lane) => lane.count) ?? under[0]);
      },
      cancel: () => choose(),
    };
  }

  /**
   * The neighbour that way, or else the island that is most nearly that way.
   * @type {(from: Cell, direction: Cell) => Cell}
   */
  function hop(from, [down, across]) {
    const cost = (/** @type {Island} */ { cell }) => {
      const [rows, columns] = [cell[0] - from[0], cell[1] - from[1]];
      return {
        ahead: rows * down + columns * across,
        aside: Math.abs(rows * across + columns * down),
      };
    };
    const ahead = chart.islands.filter((island) => cost(island).ahead > 0);
    return nearest(ahead, (island) => cost(island).aside * size + cost(island).ahead)?.cell ?? from;
  }

  return {
    async show({ progress, solution, isSolved, lights }, isMove) {
      const unfinished = chart.islands.filter((island) => chart.needs(island));
      chart.load(solution && !isSolved ? solution : progress);
      const fault = chart.fault();
      choose();
      for (const picture of lanes.values()) picture.show(isMove);
      for (const [island, picture] of islands) {
        const isDone = !chart.needs(island);
        picture.show({ isDone, isFaulty: Boolean(fault?.islands.includes(island)) });
        if (isMove && isDone && unfinished.includes(island)) picture.bob();
      }
      grid.light(lights);
      if (fault && !lights && shell.isPlayable()) shell.say(fault.words);
      if (isMove && isSolved) {
        const tour = chart.groupOf(chart.islands[0]);
        await Promise.all(tour.map((island, at) => islands.get(island)?.bob(at * 35)));
      }
    },

    key({ key, shiftKey }) {
      const [island, direction] = [islandAt(grid.cursor), ARROWS[key]];
      if (key === " " || key === "Enter") choose(chosen ? undefined : island);
      else if (!direction) return false;
      else if (island && (shiftKey || chosen)) build(chart.laneTowards(island, direction));
      else grid.cursor = hop(grid.cursor, direction);
      grid.moveCursor();
      return true;
    },
  };
}

/** @type {(islands: Island[], distance: (island: Island) => number) => Island | undefined} */
const nearest = (islands, distance) =>
  islands.toSorted((one, other) => distance(one) - distance(other))[0];
