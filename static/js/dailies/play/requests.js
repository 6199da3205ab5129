// The shell's requests, and the server's replies.

import { ask as askSite } from "../../shared/requests.js";

/**
 * @typedef {object} State
 * @property {import("./contract.js").Position<any, any, any>} position
 * @property {number} version
 * @property {any} start the progress before the first move
 * @property {number} spent guesses or swaps made
 * @property {number} hints
 * @property {string} hint the last hint's words, until the next move
 * @property {number} milliseconds on the server's clock
 * @property {number | null} closesIn milliseconds until an unfinished daily's day closes
 * @property {boolean} isPaused
 * @property {boolean} isOver
 * @property {boolean} isDaily whether it is on a daily's board, even as a catch-up
 * @property {string} title
 * @property {string} finish HTML, once it is over
 * @property {string} topic
 * @property {string} page
 * @property {string} moves where moves are sent
 */

/** @typedef {import("../../shared/requests.js").Reply<State>} Reply */

/** @type {typeof askSite<State>} */
export const ask = askSite;
