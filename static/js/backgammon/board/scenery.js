// The parts of the board that never move, and the arrows drawn over it.

import { svg } from "../../shared/elements.js";
import { POINTS } from "./position.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Spot} Spot */

/** @param {Spot[]} spots */
const corners = (spots) => spots.map(({ x, y }) => `${x},${y}`).join(" ");

/** @param {Layout} layout */
export function scenery(layout) {
  const trays = [layout.tray(true), layout.tray(false)];
  return [
    ...layout.fields.map((box) => svg("rect", { ...box, rx: 3, class: "baize" })),
    ...trays.map((box) => svg("rect", { ...box, rx: 4, class: "tray" })),
    ...POINTS.flatMap((point) => [
      svg("polygon", {
        points: corners(layout.triangle(point)),
        class: point % 2 ? "odd" : "even",
      }),
      svg("text", { ...layout.number(point), "font-size": layout.lettering }, String(point)),
    ]),
    ...[...layout.fields, ...trays].map((box) => svg("rect", { ...box, rx: 3, class: "lip" })),
  ];
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} size a checker's
 */
export function arrow(from, to, size) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - Math.min(0.5 * size, 0.6 * length);
  const edge = [
    { x: 0, y: 0.06 * size },
    { x: neck, y: 0.11 * size },
    { x: neck, y: 0.29 * size },
  ];
  const outline = [
    ...edge,
    { x: length, y: 0 },
    ...edge.map(({ x, y }) => ({ x, y: -y })).reverse(),
  ];
  return svg("polygon", {
    points: corners(outline),
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    class: "arrow",
  });
}
