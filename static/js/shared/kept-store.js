// Half-entered forms in the browser's storage, each for a day.

/** @typedef {{ at: number, values: [string, string][] }} Kept */
/** @typedef {Pick<Storage, "getItem" | "setItem">} Store */

const KEY = "kept-forms";
const DAY = 24 * 60 * 60 * 1000;

/**
 * @param {Store} store
 * @param {number} now
 * @returns {Record<string, Kept>}
 */
export function keptForms(store, now) {
  /** @type {Record<string, Kept>} */
  const all = JSON.parse(store.getItem(KEY) ?? "{}");
  return Object.fromEntries(Object.entries(all).filter(([, kept]) => now - kept.at < DAY));
}

/**
 * @param {Store} store
 * @param {number} now
 * @param {string} name
 * @param {Kept["values"] | null} values null forgets the form
 */
export function keepForm(store, now, name, values) {
  const all = keptForms(store, now);
  if (values) all[name] = { at: now, values };
  else delete all[name];
  store.setItem(KEY, JSON.stringify(all));
}
