// A game's requests to the referee, and its replies.

import { csrfToken } from "./csrf.js";

/**
 * With a state and no refusal, the request was taken. With both, it was stale.
 * `trouble` means that it got no answer, and is worth sending again.
 * @template State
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
 * @template State
 * @param {string} url
 * @param {object} [body] makes it a POST
 * @param {{ keepalive?: boolean }} options
 * @returns {Promise<Reply<State>>}
 */
export async function ask(url, body, options = {}) {
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() ?? "" },
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
      ...options,
    });
    if (response.redirected) return { trouble: SHUT_OUT };
    if ([200, 409, 422].includes(response.status)) return await response.json();
    return { trouble: TROUBLES[response.status] ?? "The site is not answering." };
  } catch {
    return { trouble: "No signal." };
  }
}
