// The marks that the server gives a tile, from worst to best.

/** @type {Record<string, { colour: string, meaning: string }>} */
export const MARKS = {
  "-": { colour: "grey", meaning: "absent" },
  y: { colour: "yellow", meaning: "misplaced" },
  g: { colour: "green", meaning: "right" },
};

export const GREEN = "g";

/**
 * Each symbol's best mark so far, for its key.
 * @param {{ guess: string, marks: string }[]} guesses
 */
export function bestMarks(guesses) {
  /** @type {Map<string, string>} */
  const best = new Map();
  for (const mark of Object.keys(MARKS)) {
    for (const { guess, marks } of guesses) {
      for (const [place, symbol] of [...guess].entries()) {
        if (marks[place] === mark) best.set(symbol, mark);
      }
    }
  }
  return best;
}
