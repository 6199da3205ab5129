// Reads an amount typed on a live sheet, as `parse_score` in groups/imports/values.py reads it.
// tests/browser/test_live_amounts.py holds the two to the same answers and the same reasons.
// Amounts are BigInt ten-thousandths, so that 0.1 and 0.2 make 0.3.

export const PLACES = 4;
export const ONE = 10n ** BigInt(PLACES);
const DIGITS = 9;
const TERM_DIGITS = 12;
const LONGEST = 500;
const QUOTED = 40;

const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const DATE = /^((19|20)\d\d-[01]\d-[0-3]\d|[0-3]?\d-[0-3]?\d-(19|20)\d\d)$/;
const UNIT = /^(-?)[$£€] ?|(?<=\d) ?(?:[$£€]|pts?|points?|vps?)$/gi;
const TERM = /(\+ ?-|[+-]?)([^+-]+)/g;
const PLAIN = /^(\d+[.,]?\d*|[.,]\d+)$/;
const GROUPED = /^(?!\d+\.\d{3}$)([1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
// These two are pasted from a spreadsheet.
const SCIENTIFIC = /^-?\d([.,]\d{1,20})?[eE][+-]\d\d$/;
const COMPUTED = /^\d{1,6}[.,]\d{9,17}$/;

/** @param {bigint} units */
export const abs = (units) => (units < 0n ? -units : units);

/**
 * Reads a number or a sum, or throws an error whose message says why not.
 * @param {string} text
 */
export function parse(text) {
  const written = inPlainCharacters(text);
  if (DATE.test(written)) throw refusal(text, "looks like a date, not a score");
  const sum = written.replace(UNIT, "$1").replace(/^= ?/, "").replace(/\+$/, "");
  const terms = sum.length <= LONGEST ? [...sum.matchAll(TERM)] : [];
  if (!terms.length || terms.map(([term]) => term).join("") !== sum) {
    throw refusal(text, "is not a number, or a sum such as 20+16");
  }
  let total = 0n;
  for (const [, sign, digits] of terms) {
    total += unsigned(digits.trim(), text) * (sign.includes("-") ? -1n : 1n);
  }
  checkSize(total, text);
  if (abs(total) >= ONE * 10n ** BigInt(DIGITS)) {
    throw new Error(`An amount can have up to ${DIGITS} digits.`);
  }
  return total;
}

/** @param {string} text */
function tidy(text) {
  return text
    .replace(INVISIBLE, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** @param {string} text */
function inPlainCharacters(text) {
  const plain = tidy(text)
    .normalize("NFKC")
    .replace(/[−–—‐‑‒]/g, "-")
    .replaceAll("’", "'");
  if (!SCIENTIFIC.test(plain)) return plain;
  const [, sign, digits, power] = plain.replace(/[.,]/, "").match(/(-?)(\d+)e(.+)/i) ?? [];
  const point = 1 + Number(power);
  const padded = "0".repeat(Math.max(0, 1 - point)) + digits.padEnd(point, "0");
  const [whole, fraction] = [padded.slice(0, Math.max(1, point)), padded.slice(Math.max(1, point))];
  return `${sign}${BigInt(whole)}${fraction && `.${fraction}000`}`;
}

/**
 * @param {string} digits one term of a sum, without its sign
 * @param {string} text all that was typed
 */
function unsigned(digits, text) {
  const grouped = digits.match(GROUPED);
  const bare = grouped ? `${grouped[1].replaceAll(grouped[2], "")}.${grouped[3] ?? ""}` : digits;
  if (!PLAIN.test(bare)) throw refusal(text, "is not a number");
  const [whole, fraction = ""] = bare.split(/[.,]/);
  let units = BigInt(whole + fraction.padEnd(PLACES, "0").slice(0, PLACES));
  const beyond = fraction.slice(PLACES).replace(/0+$/, "");
  checkSize(units, text);
  if (COMPUTED.test(bare)) {
    // A half goes to the even neighbour, as in Python.
    if (beyond > "5" || (beyond === "5" && units % 2n)) units += 1n;
  } else if (beyond) throw refusal(text, `has more than ${PLACES} decimal places`);
  return units;
}

/**
 * @param {bigint} units
 * @param {string} text
 */
function checkSize(units, text) {
  if (abs(units) >= ONE * 10n ** BigInt(TERM_DIGITS)) {
    throw refusal(text, `has more than ${TERM_DIGITS} digits`);
  }
}

/**
 * @param {string} text
 * @param {string} reason
 */
function refusal(text, reason) {
  return new Error(`“${tidy(text.slice(0, QUOTED))}${text.length > QUOTED ? "…" : ""}” ${reason}.`);
}
