// A move that has had no answer is kept in the browser's storage, so that it outlasts the page.

/** @typedef {import("./contract.js").Request} Request */
/** @typedef {import("./contract.js").State} State */

/** @param {State} state */
const keyOf = ({ urls }) => `unsent-move ${document.body.dataset.account} ${urls.moves}`;

/**
 * @param {State} state
 * @param {Request | null} request null forgets it
 */
export function keepUnsent(state, request) {
  try {
    if (request) localStorage.setItem(keyOf(state), JSON.stringify(request));
    else localStorage.removeItem(keyOf(state));
  } catch {
    // With storage full or forbidden, the move lasts only as long as the page.
  }
}

/**
 * The move that an earlier page left, unless it arrived after all or the game has gone on.
 * @param {State} state
 * @returns {Request | null}
 */
export function unsentMove(state) {
  try {
    const kept = JSON.parse(localStorage.getItem(keyOf(state)) ?? "null");
    if (kept?.version >= state.version) return kept;
    keepUnsent(state, null);
  } catch {
    // Nothing can have been kept.
  }
  return null;
}
