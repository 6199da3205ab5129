// Where the checkers are. This only carries out moves: the server says which are legal.

/** @typedef {import("../play/contract.js").Side} Side */
/** @typedef {import("../play/contract.js").Move} Move */
/** @typedef {[number[], number[]]} Checkers how many each side has at each of its places */

export const OFF = 0;
export const BAR = 25;
export const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);
export const PLACES = [OFF, ...POINTS, BAR];

/** @type {Side[]} */
export const SIDES = [0, 1];

/** @type {(side: Side) => Side} */
export const other = (side) => (side ? 0 : 1);

/**
 * @param {1 | -1} way forwards or back
 * @returns {(checkers: Checkers, side: Side, moves: Move[]) => Checkers}
 */
const moving = (way) => (checkers, side, moves) => {
  /** @type {Checkers} */
  const moved = [[...checkers[0]], [...checkers[1]]];
  for (const { start, end, hits } of moves) {
    moved[side][start] -= way;
    moved[side][end] += way;
    if (!hits) continue;
    moved[other(side)][25 - end] -= way;
    moved[other(side)][BAR] += way;
  }
  return moved;
};

export const after = moving(1);
export const before = moving(-1);

/** @param {number[]} counts one side's */
export const pips = (counts) => counts.reduce((sum, count, place) => sum + count * place, 0);

/** @param {number} place */
export const placeName = (place) =>
  place === BAR ? "the bar" : place === OFF ? "off" : String(place);

/**
 * One side's checkers in words, such as "1 on the bar, 5 on 6, 9 off".
 * @param {number[]} counts
 * @param {boolean} isNear if not, its points are given the near side's numbers
 */
export function inWords(counts, isNear) {
  const words = PLACES.filter((place) => counts[place]).map((place) => {
    if (place === OFF) return `${counts[place]} off`;
    return `${counts[place]} on ${placeName(isNear || place === BAR ? place : 25 - place)}`;
  });
  return words.reverse().join(", ");
}
