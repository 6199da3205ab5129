// Colour Code: rows of pegs, each colour with its own symbol, and two counts beside each guess.

import { animate, html, svg } from "../../shared/elements.js";
import { GuessBoard } from "./tiles/guess-board.js";
import { BACKSPACE, ENTER } from "./tiles/keypad.js";

/** @typedef {{ guess: number[], exact: number, misplaced: number }} Made */
/** @typedef {{ pegs: number, colours: number, repeats: boolean }} Clues */

// In the order of `COLOURS` in colour_code.py.
const COLOURS = [
  {
    name: "red",
    fill: "#d63c3c",
    ink: "#fff",
    symbol: "M0 5.6L-4.9 .4a3.2 3.2 0 0 1 4.9-4 3.2 3.2 0 0 1 4.9 4z",
  },
  {
    name: "yellow",
    fill: "#f5c531",
    ink: "#4a3800",
    symbol: "M0-6.4l1.9 4.1 4.5 .5-3.3 3.1 .9 4.4L0 3.5l-4 2.2 .9-4.4-3.3-3.1 4.5-.5z",
  },
  { name: "green", fill: "#23914f", ink: "#fff", symbol: "M0-6l5.5 9.6h-11z" },
  { name: "blue", fill: "#2f74dd", ink: "#fff", symbol: "M0-6.2L5.4 0 0 6.2-5.4 0z" },
  {
    name: "purple",
    fill: "#8e4bc4",
    ink: "#fff",
    symbol: "M-1.8-5.5h3.6v3.7h3.7v3.6H1.8v3.7h-3.6V1.8h-3.7v-3.6h3.7z",
  },
  { name: "white", fill: "#faf7f0", ink: "#3d352c", symbol: "M-4-4h8v8h-8z" },
];

/** @param {number} colour */
const name = (colour) => COLOURS[colour].name;

/** @param {number} colour */
function peg(colour) {
  const { fill, ink, symbol } = COLOURS[colour];
  return svg(
    "svg",
    { class: "peg", viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    svg("circle", { r: 11.5, fill, stroke: "#0004", "stroke-width": 0.6 }),
    svg("path", { d: "M-11.5 0a11.5 11.5 0 0 0 23 0 11.5 9.6 0 0 1-23 0", fill: "#0002" }),
    svg("path", {
      d: "M-8.6-3.5a9.3 9.3 0 0 1 4.6-4.9",
      fill: "none",
      stroke: "#fff7",
      "stroke-linecap": "round",
    }),
    svg("path", { d: symbol, fill: ink }),
  );
}

/** @type {(row: import("./tiles/guess-board.js").Row, made: Made, isMove: boolean) => Promise<void>} */
async function showFeedback({ element }, { guess, exact, misplaced }, isMove) {
  const pins = guess.map((_, count) => {
    const kind = count < exact ? "exact" : count < exact + misplaced && "misplaced";
    return html("span", { "data-pin": kind });
  });
  const counts = [html("span", {}, `${exact} exact`), html("span", {}, `${misplaced} misplaced`)];
  const parts = [html("span", { class: "pins" }, ...pins), html("span", {}, ...counts)];
  element.append(html("span", { class: "peg-counts", "aria-hidden": "true" }, ...parts));
  if (!isMove) return;
  const arrivals = [...pins, parts[1]].map((each, order) =>
    animate(
      each,
      { scale: [0, 1.15, 1] },
      { duration: 220, delay: order * 110, fill: "backwards" },
    ),
  );
  await Promise.all(arrivals);
}

/** @type {import("../play/contract.js").Draw<Clues, import("./tiles/guess-board.js").Progress<number, Made>, number[]>} */
export function draw(root, { pegs, colours, repeats }, shell) {
  const palette = [...COLOURS.keys()].slice(0, colours);
  /** @type {import("./tiles/guess-board.js").Look<number, Made>} */
  const look = {
    kind: "colour-code",
    length: pegs,
    note: repeats ? "The code may repeat a colour." : "The code repeats no colour.",
    tooShort: `A guess needs ${pegs} pegs.`,
    isTappable: true,
    layout: [palette, [ENTER, BACKSPACE]],
    read: (key) =>
      palette.find((colour) => key === `${colour + 1}` || key.toLowerCase() === name(colour)[0]) ??
      null,
    face: peg,
    name,
    toGuess: (typed) => typed,
    describe: ({ guess, exact, misplaced }) =>
      `${guess.map(name).join(", ")}: ${exact} exact, ${misplaced} misplaced.`,
    showFeedback,
  };
  return new GuessBoard(root, shell, look);
}
