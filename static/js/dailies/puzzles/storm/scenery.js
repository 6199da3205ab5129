// Storm's sky, clouds and numbers.

import { set, svg } from "../../../shared/elements.js";
import { includes, ruling } from "../marking.js";

/** @typedef {import("../grid.js").Cell} Cell */

const GOLD = "#ffd04d";
const CLOUD = { top: "light-dark(#5c6c94, #b4c0dc)", under: "light-dark(#39456a, #7886ab)" };
const BROKEN = { top: "light-dark(#cc5a43, #f5a38e)", under: "light-dark(#8f2c18, #c9684f)" };
// The puffs of a cell that stands alone.
const WISP = [
  [0.5, 0.4, 0.3],
  [0.28, 0.56, 0.23],
  [0.72, 0.56, 0.23],
  [0.5, 0.6, 0.22],
];

/** @param {number} size */
export const sky = (size) =>
  svg("rect", { width: size, height: size, rx: 0.2, fill: "light-dark(#cde8fa, #172a47)" });

/**
 * Drawn over the clouds, so that their cells can be counted.
 * @param {number} size
 */
export const lines = (size) =>
  svg("path", {
    d: ruling(size),
    stroke: "light-dark(#7fa6c699, #5a76a380)",
    "stroke-width": 0.025,
  });

/** @type {(x: number, y: number, r: number) => string} */
const puff = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0`;

/**
 * A puff on each cell and between neighbours makes a cloud of any shape.
 * @param {import("./weather.js").Cloud} cloud
 */
export function cloud({ cells, fault }) {
  const d = cells
    .flatMap(([y, x]) => {
      const [right, below] = [includes(cells, [y, x + 1]), includes(cells, [y + 1, x])];
      if (cells.length === 1) return WISP.map(([across, down, r]) => puff(x + across, y + down, r));
      return [
        puff(x + 0.5, y + 0.47, 0.42),
        right ? puff(x + 1, y + 0.47, 0.39) : "",
        below ? puff(x + 0.5, y + 0.97, 0.39) : "",
        right && below && includes(cells, [y + 1, x + 1]) ? puff(x + 1, y + 1, 0.5) : "",
      ];
    })
    .join("");
  const { top, under } = fault ? BROKEN : CLOUD;
  const group = svg(
    "g",
    { class: "from-middle", "data-cloud": fault ? "broken" : "sound" },
    svg("path", { d, fill: under, transform: "translate(0 0.08)" }),
    svg("path", { d, fill: top }),
  );
  const [y, x] = cells[Math.floor((cells.length - 1) / 2)];
  const warning = { x: x + 0.5, y: y + 0.5, fill: "var(--card)", "font-size": 0.65 };
  if (fault) group.append(svg("text", warning, "!"));
  return group;
}

/** @param {Cell} cell */
export const lightning = ([y, x]) =>
  svg("path", {
    d: `M${x + 0.52} ${y + 0.16}l-.22 .38h.16l-.06 .3 .32-.43h-.17l.12-.25z`,
    fill: GOLD,
    stroke: "#4a3a10",
    "stroke-width": 0.025,
    "stroke-linejoin": "round",
  });

/** @param {Cell} cell */
export function sun([y, x]) {
  const [middle, colour] = [{ cx: x + 0.5, cy: y + 0.5 }, `light-dark(#e8940c, ${GOLD})`];
  const rays = { pathLength: 8, "stroke-dasharray": "0.25 0.75", "stroke-width": 0.11 };
  return svg(
    "g",
    {},
    svg("circle", { ...middle, r: 0.17, fill: colour }),
    svg("circle", { ...middle, r: 0.28, fill: "none", stroke: colour, ...rays }),
  );
}

/** @param {Cell} cell */
export const dot = ([y, x]) =>
  svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.09, fill: "light-dark(#4f83ad, #7fa3d6)" });

/** @param {Cell} cell */
export const rain = ([y, x]) =>
  svg("path", {
    d: `M${x + 0.35} ${y + 0.3}l-.07 .22m.42 -.05l-.07 .22`,
    stroke: "light-dark(#b9dcf7, #44598a)",
    "stroke-width": 0.055,
    "stroke-linecap": "round",
  });

/** A count fades once it is met, and is on a red disc while it cannot be. */
export class Count {
  #disc;
  #number;

  /**
   * @param {number} number
   * @param {Cell} cell outside the grid
   */
  constructor(number, [row, column]) {
    const [x, y] = [column, row].map((at) => (at < 0 ? -0.42 : at + 0.5));
    this.#disc = svg("circle", { cx: x, cy: y, r: 0.36 });
    this.#number = svg("text", { x, y, "font-size": 0.52 }, String(number));
    this.element = svg("g", {}, this.#disc, this.#number);
  }

  /** @param {import("./weather.js").Line} line */
  show({ isMet, fault }) {
    set(this.element, { opacity: isMet ? 0.35 : 1 });
    set(this.#disc, { fill: fault ? "var(--tomato)" : "none" });
    set(this.#number, { fill: fault ? "var(--card)" : "var(--ink)" });
  }
}
