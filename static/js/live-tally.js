// A sheet's arithmetic, for taps the server has not seen. It follows live/scores.py.
// Amounts are BigInt ten-thousandths, so that 0.1 and 0.2 make 0.3.

import { abs, ONE, PLACES, parse } from "./nights/amounts.js";

export { abs, parse };

export function plain(units) {
  const fraction = String(abs(units) % ONE).padStart(PLACES, "0").replace(/0+$/, "");
  return `${units < 0n ? "-" : ""}${abs(units) / ONE}${fraction && "."}${fraction}`;
}

export const number = (units) => (units === undefined ? "–" : plain(units).replace("-", "−"));
export const signed = (units) => (units > 0n ? "+" : "") + number(units);

/** The sheet as it will be once the waiting taps are counted. */
export function tally(state, waiting) {
  const changes = [...state.done, ...state.undone];
  const done = [...state.done];
  let undone = [...state.undone];
  let { starter } = state;
  const move = (from, to, key) => {
    const index = from.findIndex((change) => change.key === key);
    if (index >= 0) to.push(...from.splice(index, 1));
  };
  for (const tap of state.status === "open" ? waiting : []) {
    if (tap.kind === "undo") move(done, undone, tap.target);
    else if (tap.kind === "redo") move(undone, done, tap.target);
    else if (tap.kind === "starter") starter = tap.seat;
    else if (tap.kind === "no-starter") starter = null;
    // The server may have counted it already, with only its answer lost.
    else if (tap.kind === "score" && !changes.some((change) => change.key === tap.key)) {
      done.push(tap);
      undone = [];
    }
  }

  const rows = new Map(state.rows.map((row) => [row.seat, { ...row, cells: new Map(), total: 0n }]));
  for (const { seat, line, amount } of done) {
    const [row, units] = [rows.get(state.rowOf[seat]), parse(amount)];
    if (!row) continue; // taken off the sheet
    row.cells.set(line, (row.cells.get(line) ?? 0n) + units);
    row.total += units;
  }
  place([...rows.values()], state.scoring, done.length > 0);
  return { rows, done, undone, starter, latestLine: done.reduce((last, { line }) => Math.max(last, line), 1) };
}

/** Gives each row its side's total and place. A side that has left is last. */
function place(rows, scoring, isScored) {
  for (const row of rows) row.sideTotal = rows.reduce((sum, { side, total }) => sum + (side === row.side ? total : 0n), 0n);
  const sides = [...new Map(rows.map((row) => [row.side, row])).values()];
  const outscores = (a, b) => (scoring === "lowest" ? a.sideTotal < b.sideTotal : a.sideTotal > b.sideTotal);
  const beats = (a, b) => !a.isOut && (b.isOut || outscores(a, b));
  const hasPlaces = isScored && ["highest", "lowest"].includes(scoring);
  for (const row of rows) row.place = hasPlaces ? 1 + sides.filter((other) => beats(other, row)).length : null;
}
