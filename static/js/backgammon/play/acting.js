// Acts out what has happened since the board was last drawn, so that it can be followed.

import { after } from "../board/position.js";
import { thrown, unseenEvents, viewOf } from "./views.js";

/** @typedef {import("../board/board.js").Board} Board */
/** @typedef {import("./contract.js").GameEvent} GameEvent */
/** @typedef {import("./contract.js").Move} Move */

const READING_MS = 450;
/** A page that has been away for longer than this only catches up. */
const MOST_ACTED = 6;

/** Leaves time to read the dice, even for somebody who prefers less motion. */
export async function pause(readings = 1) {
  if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, readings * READING_MS));
}

/**
 * @param {Board} board
 * @param {import("./views.js").Progress} progress
 * @param {import("./contract.js").State} state
 */
export async function actOut(board, progress, state) {
  const isNewGame = progress.game !== state.game;
  let { checkers, made } = progress;
  const events = unseenEvents(
    isNewGame ? { ...progress, game: state.game, seen: 0 } : progress,
    state,
  );
  if (events.length > MOST_ACTED || (isNewGame && events.length > 1)) return;
  if (isNewGame) board.glide({ ...viewOf(state, null), dice: null });
  for (const event of events) {
    const { kind, side, dice, moves = [] } = event;
    if (!dice) continue;
    if (kind === "play") {
      await play(board, event, checkers, made);
      [checkers, made] = [after(checkers, side, moves), []];
      continue;
    }
    const isOpening = kind === "opening";
    board.glide({ ...board.view, dice: isOpening ? { side: null, dice } : thrown(side, dice, []) });
    const tumbling = board.tumble();
    // The player's own dice can be played while they settle.
    if (isOpening) await pause(2);
    else if (event !== events.at(-1) || side !== state.me) await Promise.all([tumbling, pause()]);
  }
}

/**
 * @param {Board} board
 * @param {GameEvent} event
 * @param {import("../board/position.js").Checkers} checkers before it
 * @param {Move[]} made those of its moves that may be on the board already
 */
async function play(board, { side, dice = [1, 1], moves = [] }, checkers, made) {
  const differs = moves.findIndex(
    ({ start, end }, index) => start !== made[index]?.start || end !== made[index].end,
  );
  if (differs < 0 && moves.length) return;
  const kept = moves.slice(0, Math.max(differs, 0));
  const shown = thrown(side, dice, kept);
  if (!moves.length) shown.spent.fill(true);
  board.glide({ ...board.view, checkers: after(checkers, side, kept), dice: shown });
  await board.slide(side, moves.slice(kept.length));
  if (!moves.length) await pause();
}
