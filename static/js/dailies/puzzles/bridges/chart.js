// The islands of Bridges, the lanes between them, and which rules are broken.

import { isSame } from "../grid.js";

/** @typedef {import("../grid.js").Cell} Cell */
/** @typedef {[one: Cell, other: Cell, count: number]} Bridge */
/** @typedef {{ cell: Cell, number: number }} Island */
/**
 * Two islands that face each other, the upper or left one first.
 * @typedef {{ from: Island, to: Island, isAcross: boolean, count: number }} Lane
 */

/** @type {(at: number, lane: Lane) => boolean} */
const spans = (at, { from, to, isAcross }) =>
  from.cell[Number(isAcross)] < at && at < to.cell[Number(isAcross)];

/** The row that a lane runs along, or the column. @param {Lane} lane */
const lineOf = ({ from, isAcross }) => from.cell[Number(!isAcross)];

/** @type {(lane: Lane, island: Island) => Island} */
export const farEnd = ({ from, to }, island) => (from === island ? to : from);

export class Chart {
  /** @param {string[]} grid */
  constructor(grid) {
    /** @type {Island[]} */
    this.islands = grid.flatMap((marks, row) =>
      [...marks].flatMap((mark, column) =>
        mark === "." ? [] : [{ cell: /** @type {Cell} */ ([row, column]), number: Number(mark) }],
      ),
    );
    /** @type {Lane[]} */
    this.lanes = this.islands.flatMap((from, at) =>
      [0, 1].flatMap((axis) => {
        const to = this.islands.slice(at + 1).find(({ cell }) => cell[axis] === from.cell[axis]);
        return to ? [{ from, to, isAcross: axis === 0, count: 0 }] : [];
      }),
    );
  }

  /** @param {Bridge[]} bridges */
  load(bridges) {
    for (const lane of this.lanes) {
      const { from, to } = lane;
      const built = bridges.find(
        ([one, other]) => isSame(one, from.cell) && isSame(other, to.cell),
      );
      lane.count = built?.[2] ?? 0;
    }
  }

  /**
   * All the bridges, once this lane has gone from none to one, to two, or back to none.
   * @param {Lane} changed
   */
  cycled(changed) {
    return this.lanes.flatMap((lane) => {
      const count = lane === changed ? (lane.count + 1) % 3 : lane.count;
      return count ? [/** @type {Bridge} */ ([lane.from.cell, lane.to.cell, count])] : [];
    });
  }

  /** @param {Island} island */
  lanesOf(island) {
    return this.lanes.filter(({ from, to }) => from === island || to === island);
  }

  /** How many more bridges it needs, which is negative if it has too many. @param {Island} island */
  needs(island) {
    return this.lanesOf(island).reduce((left, { count }) => left - count, island.number);
  }

  /** @type {(island: Island, direction: Cell) => Lane | undefined} */
  laneTowards(island, [down, across]) {
    return this.lanesOf(island).find((lane) => {
      const [row, column] = farEnd(lane, island).cell;
      return (
        Math.sign(row - island.cell[0]) === down && Math.sign(column - island.cell[1]) === across
      );
    });
  }

  /**
   * The lanes that pass a point, from the nearest. Islands lie on whole numbers.
   * @type {(row: number, column: number) => Lane[]}
   */
  lanesNear(row, column) {
    const gap = (/** @type {Lane} */ lane) =>
      Math.abs(lineOf(lane) - (lane.isAcross ? row : column));
    return this.lanes
      .filter((lane) => gap(lane) <= 0.5 && spans(lane.isAcross ? column : row, lane))
      .sort((one, other) => gap(one) - gap(other));
  }

  /** The lanes whose bridges are in this one's way. @param {Lane} lane */
  blockers(lane) {
    return this.lanes.filter(
      (other) =>
        other.count &&
        other.isAcross !== lane.isAcross &&
        spans(lineOf(other), lane) &&
        spans(lineOf(lane), other),
    );
  }

  /** The islands that bridges join to this one, from the nearest. @param {Island} island */
  groupOf(island) {
    const group = new Set([island]);
    for (const member of group) {
      for (const lane of this.lanesOf(member)) if (lane.count) group.add(farEnd(lane, member));
    }
    return [...group];
  }

  /** @returns {{ islands: Island[], words: string } | null} */
  fault() {
    const over = this.islands.filter((island) => this.needs(island) < 0);
    if (over.length) {
      const subject = over.length > 1 ? "These islands have" : `This ${over[0].number} has`;
      return { islands: over, words: `${subject} too many bridges.` };
    }
    const [smallest] = this.islands
      .map((island) => this.groupOf(island))
      .filter(
        (group) => group.length < this.islands.length && !group.some((each) => this.needs(each)),
      )
      .sort((one, other) => one.length - other.length);
    return smallest
      ? { islands: smallest, words: "These islands are cut off from the rest." }
      : null;
  }
}
