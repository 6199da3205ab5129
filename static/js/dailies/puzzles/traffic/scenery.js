// Traffic's car park, cars and lorries, seen from above.

import { svg } from "../../../shared/elements.js";
import { ruling } from "../marking.js";

const TARMAC = "light-dark(#59616f, #2b3039)";
const GLASS = "#232b38";
// Nothing but car A is red. Each is a body and a roof.
const RED = ["#ee4331", "#ff7461"];
const PAINTS = [
  ["#4aa8e0", "#9bd4f5"],
  ["#efb734", "#fbe3a0"],
  ["#4cb882", "#a5e3c3"],
  ["#a48ae6", "#d5c8f7"],
  ["#d5dae2", "#f7f8fa"],
  ["#33b8bd", "#9de3e5"],
  ["#a9c446", "#dbe9a2"],
  ["#7d94ee", "#c3cefa"],
];

/** @type {(x: number, y: number, width: number, height: number, rx: number, fill: string) => Element} */
const box = (x, y, width, height, rx, fill) => svg("rect", { x, y, width, height, rx, fill });

/**
 * @param {number} size
 * @param {number} exit its row
 */
export function carPark(size, exit) {
  const paint = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };
  return [
    box(-0.18, -0.18, size + 0.36, size + 0.36, 0.3, "light-dark(#cdbf9f, #5d5446)"),
    box(-0.03, -0.03, size + 0.06, size + 0.06, 0.16, TARMAC),
    box(size - 0.2, exit, 0.75, 1, 0.06, TARMAC),
    svg("path", {
      ...paint,
      d: ruling(size),
      stroke: "#ffffff30",
      "stroke-width": 0.025,
      "stroke-dasharray": "0.2 0.3",
      "stroke-dashoffset": 0.1,
    }),
    svg("path", {
      ...paint,
      d: `M${size + 0.06} ${exit + 0.3}l.16 .2 -.16 .2m.2 -.4l.16 .2 -.16 .2`,
      stroke: "#ffd04d",
      "stroke-width": 0.07,
    }),
  ];
}

/** @type {(body: string, roof: string) => Element[]} */
const car = (body, roof) => [
  box(0.07, 0.11, 1.86, 0.78, 0.28, body),
  box(0.34, 0.2, 1.12, 0.6, 0.2, GLASS),
  box(0.53, 0.22, 0.62, 0.56, 0.09, roof),
];

/** @type {(body: string, roof: string) => Element[]} */
const lorry = (body, roof) => [
  box(1.9, 0.3, 0.4, 0.4, 0, GLASS),
  box(2.17, 0.12, 0.76, 0.76, 0.18, body),
  box(2.52, 0.19, 0.2, 0.62, 0.07, GLASS),
  box(0.07, 0.09, 2.03, 0.82, 0.08, body),
  box(0.16, 0.18, 1.85, 0.64, 0.04, roof),
];

/**
 * Drawn with its left or top end on the first cell. Its `color` is a halo.
 * @param {import("./road.js").Vehicle} vehicle
 */
export function vehicle({ letter, length, isAcross }) {
  const [body, roof] = letter === "A" ? RED : PAINTS[(letter.charCodeAt(0) - 66) % PAINTS.length];
  const shape = svg(
    "g",
    { transform: isAcross ? null : "rotate(90 0.5 0.5)" },
    box(0, 0, length, 1, 0.2, "currentColor"),
    ...[0.3, length - 0.66].map((x) => box(x, 0.055, 0.32, 0.89, 0.06, "#14171c")),
    ...(length === 2 ? car : lorry)(body, roof),
    ...[0.22, 0.63].map((y) => box(length - 0.2, y, 0.08, 0.15, 0.04, "#fffbe0")),
  );
  if (letter === "A") shape.append(...[0.41, 0.52].map((y) => box(1.47, y, 0.45, 0.07, 0, "#fff")));
  const along = length === 2 ? 0.84 : 1.08;
  const [x, y] = isAcross ? [along, 0.5] : [0.5, along];
  const label = svg("text", { x, y, fill: GLASS, "font-size": 0.36 }, letter);
  return svg("g", { "data-vehicle": letter, color: "transparent" }, shape, label);
}

/**
 * What car A leaves behind.
 * @param {number} size
 * @param {number} exit its row
 */
export const tyreMarks = (size, exit) =>
  svg("path", {
    d: `M${size - 1.8} ${exit + 0.18}h2.3m0 .64h-2.3`,
    stroke: "#0006",
    "stroke-width": 0.1,
    "stroke-linecap": "round",
  });
