// Five Letters: rows of letters above a keyboard.

import { BACKSPACE, ENTER } from "./tiles/keypad.js";
import { typedBoard } from "./tiles/typed.js";

/** @param {string} letter */
const capital = (letter) => letter.toUpperCase();

/** @type {import("../play/contract.js").Draw<object, import("./tiles/typed.js").Progress, string>} */
export const draw = (root, _clues, shell) =>
  typedBoard(root, shell, {
    kind: "five-letters",
    length: 5,
    tooShort: "A guess needs five letters.",
    layout: [[..."qwertyuiop"], [..."asdfghjkl"], [ENTER, ..."zxcvbnm", BACKSPACE]],
    read: (key) => (/^[a-z]$/i.test(key) ? key.toLowerCase() : null),
    face: capital,
    name: capital,
  });
