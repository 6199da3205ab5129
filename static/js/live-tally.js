// A sheet's arithmetic, for taps the server has not seen. It follows live/tally.py.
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
  const move = (from, to, key) => {
    const index = from.findIndex((change) => change.key === key);
    if (index >= 0) to.push(...from.splice(index, 1));
  };
  for (const tap of state.status === "open" ? waiting : []) {
    if (tap.kind === "undo") move(done, undone, tap.target);
    else if (tap.kind === "redo") move(undone, done, tap.target);
    // The server may have counted it already, with only its answer lost.
    else if (!changes.some((change) => change.key === tap.key)) {
      done.push(tap);
      undone = [];
    }
  }

  const rows = state.names.map(() => ({ cells: new Map(), total: 0n }));
  for (const { seat, line, amount } of done) {
    const [row, units] = [rows[seat], parse(amount)];
    row.cells.set(line, (row.cells.get(line) ?? 0n) + units);
    row.total += units;
  }
  const beats = (a, b) => (state.scoring === "lowest" ? a.total < b.total : a.total > b.total);
  for (const row of rows) row.place = done.length ? 1 + rows.filter((other) => beats(other, row)).length : null;
  return { rows, done, undone, latestLine: done.reduce((last, { line }) => Math.max(last, line), 1) };
}
