// A board of guesses whose tiles each turn green, yellow or grey.

import { set } from "../../../shared/elements.js";
import { GuessBoard } from "./guess-board.js";
import { bestMarks, GREEN, MARKS } from "./marks.js";
import { flip } from "./motion.js";

/** @typedef {{ guess: string, marks: string }} Made */
/** @typedef {import("./guess-board.js").Look<string, Made>} Look */
/** @typedef {import("./guess-board.js").Progress<string, Made>} Progress */

/**
 * @param {HTMLElement} root
 * @param {import("../../play/contract.js").Shell} shell
 * @param {Pick<Look, "kind" | "length" | "tooShort" | "layout" | "read" | "face" | "name">} look
 */
export function typedBoard(root, shell, look) {
  /** @type {(symbol: string, mark: string) => string} */
  const marked = (symbol, mark) => `${look.name(symbol)} ${MARKS[mark].meaning}`;

  /** @type {Look} */
  const whole = {
    ...look,
    toGuess: (typed) => typed.join(""),
    describe: ({ guess, marks }) =>
      `${[...guess].map((symbol, place) => marked(symbol, marks[place])).join(", ")}.`,

    async showFeedback({ tiles }, { marks }, isMove) {
      /** @param {number} place */
      const colour = (place) => set(tiles[place], { "data-mark": MARKS[marks[place]].colour });
      if (isMove) await flip(tiles, colour);
      else for (const place of tiles.keys()) colour(place);
    },

    markKeys(keys, { guesses, revealed }) {
      const best = bestMarks(guesses);
      for (const symbol of revealed) if (symbol) best.set(symbol, GREEN);
      for (const [symbol, key] of keys) {
        const mark = best.get(symbol);
        if (mark) set(key, { "data-mark": MARKS[mark].colour, "aria-label": marked(symbol, mark) });
      }
    },
  };
  return new GuessBoard(root, shell, whole);
}
