// Blooms' beds, flowers and crosses.

import { svg } from "../../../shared/elements.js";
import { everyCell, includes, markAt, ruling } from "../marking.js";

/** @typedef {import("../grid.js").Cell} Cell */

// Each bed's ground by day and by night, and its flower's petals.
const BEDS = [
  ["#bfe0a8", "#35532f", "#ffffff"],
  ["#f8dc8c", "#66541f", "#f2703f"],
  ["#cfc4f2", "#473d73", "#8f66e0"],
  ["#f8c1d0", "#6b3549", "#ec5c96"],
  ["#b4dcf4", "#28506b", "#4c94ea"],
  ["#fbc79c", "#744422", "#ffffff"],
  ["#a5e0d0", "#1f5a50", "#ff8fb3"],
  ["#e6e0d2", "#4d4a45", "#c765d6"],
  ["#e3eb9a", "#4f5a1c", "#7d8cf5"],
];
const EDGING = "light-dark(#4a3626, #e0cfb0)";

/** @type {(beds: string[], cell: Cell) => string[]} */
const coloursAt = (beds, [y, x]) => BEDS[beds[y].charCodeAt(x) - "a".charCodeAt(0)];

/** @param {string[]} beds */
export function ground(beds) {
  const squares = everyCell(beds).map(([y, x]) => {
    const [day, night] = coloursAt(beds, [y, x]);
    return svg("rect", { x, y, width: 1, height: 1, fill: `light-dark(${day}, ${night})` });
  });
  const lines = { d: ruling(beds.length), stroke: EDGING, "stroke-width": 0.02, opacity: 0.3 };
  return [svg("g", { "shape-rendering": "crispEdges" }, ...squares), svg("path", lines)];
}

/** @param {string[]} beds */
export function edging(beds) {
  const edges = everyCell(beds).flatMap(([y, x]) => [
    markAt(beds, [y, x + 1]) === beds[y][x] ? "" : `M${x + 1} ${y}v1`,
    markAt(beds, [y + 1, x]) === beds[y][x] ? "" : `M${x} ${y + 1}h1`,
  ]);
  return svg("path", {
    d: `M0 0h${beds.length}M0 0v${beds.length}${edges.join("")}`,
    stroke: EDGING,
    "stroke-width": 0.085,
    "stroke-linecap": "round",
  });
}

/**
 * @param {string[]} beds
 * @param {Cell} cell
 */
export function flower(beds, [y, x]) {
  /** @type {(d: string, turns: number[], fill: string) => Element[]} */
  const whorl = (d, turns, fill) =>
    turns.map((turn) => svg("path", { d, fill, transform: `rotate(${turn})` }));
  const bloom = svg(
    "g",
    { class: "from-middle", stroke: "#3a2a20", "stroke-width": 0.022 },
    ...whorl("M0 0Q-.24 -.3 0 -.52Q.24 -.3 0 0", [40, 220], "#4fa352"),
    ...whorl(
      "M0 0C-.34 -.3 -.1 -.39 0 -.39S.34 -.3 0 0",
      [0, 72, 144, 216, 288],
      coloursAt(beds, [y, x])[2],
    ),
    svg("circle", { r: 0.115, fill: "#ffc933" }),
  );
  return svg("g", { transform: `translate(${x + 0.5} ${y + 0.5})`, "data-flower": true }, bloom);
}

/** @param {Cell} cell */
export const cross = ([y, x]) =>
  svg("path", {
    d: `M${x + 0.38} ${y + 0.38}l.24 .24m0 -.24l-.24 .24`,
    stroke: EDGING,
    "stroke-width": 0.055,
    "stroke-linecap": "round",
  });

/** @param {Cell} cell */
export const dot = ([y, x]) =>
  svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.06, fill: EDGING, opacity: 0.6 });

/**
 * Dims the cells that a hint is not about, since its light is lost among the beds' colours.
 * @param {string[]} beds
 * @param {Cell[]} spared
 */
export function veil(beds, spared) {
  const dimmed = everyCell(beds).filter((cell) => !includes(spared, cell));
  const d = dimmed.map(([y, x]) => `M${x} ${y}h1v1h-1z`).join("");
  return svg("path", { d, fill: "var(--paper)", opacity: 0.5 });
}

/** @param {Cell} cell */
export const stripes = ([y, x]) =>
  svg("path", {
    d: `M${x} ${y}h.25l-.25 .25zm.5 0h.25l-.75 .75v-.25zm.5 0v.25l-.75 .75h-.25zm0 .5v.25l-.25 .25h-.25z`,
    fill: "light-dark(#d8341a, #ff7a5c)",
    opacity: 0.6,
  });
