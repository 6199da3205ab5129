// What the board should show of a state, and which events it has yet to act out.

import { after, before } from "../board/position.js";
import { laidOut, used } from "./turn.js";

/** @typedef {import("./contract.js").State} State */
/** @typedef {import("./contract.js").Move} Move */
/** @typedef {import("./contract.js").Side} Side */
/** @typedef {import("../board/board.js").View} View */
/** @typedef {import("../board/position.js").Checkers} Checkers */

/**
 * How far the page has got: the checkers after `seen` events, and the moves drawn on top of them.
 * @typedef {{ game: number, seen: number, checkers: Checkers, made: Move[] }} Progress
 */

/** @type {(state: State) => Checkers} */
export const checkersOf = ({ seats }) => [seats[0].checkers, seats[1].checkers];

/** @type {(state: State, made: Move[]) => Progress} */
export const progressOf = (state, made) => ({
  game: state.game,
  seen: state.events.at(-1)?.number ?? 0,
  checkers: checkersOf(state),
  made,
});

/** @param {State} state */
export const lastPlay = (state) => state.events.findLast(({ kind }) => kind === "play");

/**
 * Where a page starts from: before the opponent's last play, if the player has yet to answer it.
 * @param {State} state
 * @returns {Progress}
 */
export function arrival(state) {
  const play = lastPlay(state);
  const isUnanswered = play && play.side !== state.me && state.waitingFor === state.me;
  if (!isUnanswered || state.me === null || state.shown.length) return progressOf(state, []);
  const checkers = before(checkersOf(state), play.side, play.moves ?? []);
  return { game: state.game, seen: play.number - 1, checkers, made: [] };
}

/**
 * None if too much has been missed to get from there to here.
 * @param {Progress} progress
 * @param {State} state
 */
export function unseenEvents({ game, seen }, state) {
  const events = state.events.filter(({ number }) => number > seen);
  return game === state.game && events[0]?.number === seen + 1 ? events : [];
}

/**
 * @param {Side} side
 * @param {number[]} roll
 * @param {Move[]} made
 */
export function thrown(side, roll, made) {
  const dice = laidOut(roll);
  return { side, dice, spent: used(dice, made) };
}

/**
 * @param {State} state
 * @param {import("./turn.js").Turn | null} turn the reader's own, if they are moving
 * @returns {View}
 */
export function viewOf(state, turn) {
  const side = state.turn ?? 0;
  const made = turn?.made ?? state.shown;
  const dice = turn
    ? { side, dice: [...turn.dice], spent: turn.spent }
    : state.dice && thrown(side, state.dice, made);
  return { checkers: after(checkersOf(state), side, made), cube: cubeOf(state), dice };
}

/** @param {State} state */
function cubeOf({ cube, phase, waitingFor, isCrawford }) {
  if (!cube || isCrawford) return null;
  if (phase !== "doubled" || waitingFor === null) return cube;
  return { ...cube, value: 2 * cube.value, offeredTo: waitingFor };
}

/**
 * Where a play's checkers ended up, leaving out the points that they only touched.
 * @param {Move[]} moves
 */
export function restingPlaces(moves) {
  /** @type {number[]} */
  const places = [];
  for (const { start, end } of moves) {
    const index = places.indexOf(start);
    places[index < 0 ? places.length : index] = end;
  }
  return places;
}
