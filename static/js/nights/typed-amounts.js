// Amounts typed on a live sheet and not yet added, kept through a reload, Back or a new sign-in.
// They are each tab's own, or two tabs could both add them.

/**
 * @typedef {object} Typed
 * @property {string} sheet its address
 * @property {number} line the round or category that they were typed under
 * @property {string[]} amounts by seat
 */

const PREFIX = "typed:";

/** @param {Typed} typed */
export function keepTyped(typed) {
  try {
    if (typed.amounts.some((amount) => amount.trim())) {
      sessionStorage.setItem(PREFIX + typed.sheet, JSON.stringify(typed));
    } else sessionStorage.removeItem(PREFIX + typed.sheet);
  } catch {
    // The browser forbids storage, so they last as long as the page.
  }
}

/**
 * What is kept for the sheets whose addresses start like this.
 * @param {string} address
 * @returns {Typed[]}
 */
export function typedUnder(address) {
  try {
    const names = Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX + address));
    return names.map((name) => JSON.parse(sessionStorage[name]));
  } catch {
    return [];
  }
}
