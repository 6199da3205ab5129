// Warns that the day is closing.

import { asTime } from "../../shared/clock.js";

const WARNING_MS = 5 * 60_000;

/** @param {number} left milliseconds until the daily closes */
export function closingWords(left) {
  if (left > WARNING_MS) return "";
  return left > 0 ? `The day closes in ${asTime(left + 999)}` : "Day closed: now a catch-up";
}
