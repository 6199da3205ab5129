// The keys on the screen.

import { html, svg } from "../../../shared/elements.js";
import { onPress } from "./pressing.js";

export const ENTER = "Enter";
export const BACKSPACE = "Backspace";

const RUB_OUT = "M9 5h12v14H9l-6.5-7zM12 9.5l5 5m0-5l-5 5";

/**
 * @template Value
 * @param {(Value | string)[][]} layout rows of values, with ENTER and BACKSPACE among them
 * @param {(value: Value) => Node | string} face
 * @param {(value: Value) => string} name
 * @param {(key: Value | string, isPointed: boolean) => void} press
 */
export function keypad(layout, face, name, press) {
  /** @type {Map<Value | string, HTMLElement>} */
  const keys = new Map();

  /** @type {(key: Value | string) => [Node | string, string]} */
  const legend = (key) => {
    if (key === ENTER) return [ENTER, ENTER];
    if (key !== BACKSPACE)
      return [face(/** @type {Value} */ (key)), name(/** @type {Value} */ (key))];
    return [svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: RUB_OUT })), BACKSPACE];
  };

  /** @param {Value | string} key */
  const button = (key) => {
    const [shown, label] = legend(key);
    // Anyone who can press Tab can type, so it passes over these.
    const attributes = { type: "button", tabindex: -1, "data-key": `${key}`, "aria-label": label };
    const element = html("button", attributes, html("span", {}, shown));
    keys.set(key, element);
    return onPress(element, (pointer) => press(key, pointer !== null));
  };

  const rows = layout.map((row) => html("div", {}, ...row.map(button)));
  const attributes = {
    class: "keypad",
    role: "group",
    "aria-label": "Keys",
    "data-controls": true,
  };
  return { element: html("div", attributes, ...rows), keys };
}
