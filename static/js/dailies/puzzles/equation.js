// Equation: rows of digits and signs above a keypad.

import { BACKSPACE, ENTER } from "./tiles/keypad.js";
import { typedBoard } from "./tiles/typed.js";

/** @type {Record<string, { face: string, name: string, keys: string }>} */
const SIGNS = {
  "+": { face: "+", name: "plus", keys: "+" },
  "-": { face: "−", name: "minus", keys: "-−" },
  "*": { face: "×", name: "times", keys: "*×xX" },
  "/": { face: "÷", name: "divided by", keys: "/÷" },
  "=": { face: "=", name: "equals", keys: "=" },
};

/** @param {string} key */
function read(key) {
  if (/^\d$/.test(key)) return key;
  return Object.keys(SIGNS).find((sign) => [...SIGNS[sign].keys].includes(key)) ?? null;
}

/** @type {import("../play/contract.js").Draw<{ length: number }, import("./tiles/typed.js").Progress, string>} */
export const draw = (root, { length }, shell) =>
  typedBoard(root, shell, {
    kind: "equation",
    length,
    tooShort: `A guess must fill all ${length} tiles.`,
    layout: [[..."12345+-"], [..."67890*/"], [ENTER, "=", BACKSPACE]],
    read,
    face: (symbol) => SIGNS[symbol]?.face ?? symbol,
    name: (symbol) => SIGNS[symbol]?.name ?? symbol,
  });
