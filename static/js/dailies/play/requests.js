// The shell's requests, and the server's replies.

import { csrfToken } from "../../shared/csrf.js";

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

/**
 * With a state and no refusal, the request was taken. With both, it was stale.
 * `trouble` means that it got no answer, and is worth sending again.
 * @typedef {{ state?: State, refusal?: string, trouble?: string }} Reply
 */

const PATIENCE_MS = 10_000;
const SHUT_OUT = "You are signed out, or can no longer play in this group.";
/** @type {Record<number, string>} */
const TROUBLES = {
  403: SHUT_OUT,
  404: SHUT_OUT,
  429: "That is too many boards in one minute.",
  503: "The site is busy.",
};

/**
 * @param {string} url
 * @param {object} [body] makes it a POST
 * @returns {Promise<Reply>}
 */
export async function ask(url, body) {
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() ?? "" },
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.redirected) return { trouble: SHUT_OUT };
    if ([200, 409, 422].includes(response.status)) return await response.json();
    return { trouble: TROUBLES[response.status] ?? "The site is not answering." };
  } catch {
    return { trouble: "No signal." };
  }
}
