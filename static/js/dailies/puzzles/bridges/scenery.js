// The sea, islands and bridges of Bridges. Islands lie on whole numbers.

import { animate, set, svg } from "../../../shared/elements.js";

/** @typedef {import("./chart.js").Island} Island */
/** @typedef {import("./chart.js").Lane} Lane */

const SEA = "light-dark(#58b4d6, #123c55)";
const SHALLOWS = "light-dark(#93d8e6, #1d5c74)";
const FOAM = "light-dark(#c9edf6, #3c7791)";
const SAND = "light-dark(#fbecc0, #ead7a2)";
const BEACH = "light-dark(#e3c583, #c2a565)";
const GRASS = "light-dark(#7cc468, #6db35c)";
const FAULTY = "#b93c24";
const TIMBER = "light-dark(#5e3a1c, #3a2412)";
const PLANKS = "light-dark(#d79c56, #d29a58)";
const ISLAND_INK = "#22190f";

/** The same figure from 0 to 1 for the same numbers, so that a board always looks the same. */
const noise = (/** @type {number[]} */ ...numbers) =>
  Math.abs(numbers.reduce((mixed, each) => Math.sin(mixed * 7.3 + each * 12.9 + 1) * 437.5, 0) % 1);

/** A rounded, slightly uneven outline. @param {import("../grid.js").Cell} cell */
function coast(cell) {
  const points = Array.from({ length: 9 }, (_, at) => {
    const [angle, radius] = [(at / 9) * 2 * Math.PI, 0.43 + 0.1 * noise(...cell, at)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const curves = points.map(([x, y], at) => {
    const [nextX, nextY] = points[(at + 1) % points.length];
    return { control: `${x} ${y}`, end: `${(x + nextX) / 2} ${(y + nextY) / 2}` };
  });
  return `M${curves.at(-1)?.end}${curves.map(({ control, end }) => `Q${control} ${end}`).join("")}`;
}

/** @type {(lane: Lane, aside?: number) => string} */
function along({ from, to, isAcross }, aside = 0) {
  const [down, across] = isAcross ? [aside, 0] : [0, aside];
  return `M${[from, to].map(({ cell }) => `${cell[1] + across} ${cell[0] + down}`).join("L")}`;
}

/** @type {(chart: import("./chart.js").Chart, size: number, margin: number) => SVGElement} */
export function sea(chart, size, margin) {
  const [corner, width] = [-0.5 - margin, size + 2 * margin];
  const waves = Array.from({ length: (size - 1) ** 2 }, (_, at) => {
    const [x, y] = [(at % (size - 1)) + 0.26, Math.floor(at / (size - 1)) + 0.5];
    const isOpen = chart.islands.every(
      ({ cell }) => Math.hypot(cell[0] - y, cell[1] - x - 0.24) > 1,
    );
    return isOpen && noise(x, y, chart.lanes.length) < 0.4
      ? `M${x} ${y}q.06-.08.12 0t.12 0t.12 0t.12 0`
      : "";
  });
  const lanes = chart.lanes.map((lane) => along(lane)).join("");
  return svg(
    "g",
    { fill: "none", stroke: FOAM, "stroke-linecap": "round" },
    svg("rect", {
      x: corner,
      y: corner,
      width,
      height: width,
      rx: 0.35,
      fill: SEA,
      stroke: "none",
    }),
    svg("path", { d: waves.join(""), "stroke-width": 0.035, opacity: 0.7 }),
    svg("path", { d: lanes, "stroke-width": 0.045, "stroke-dasharray": "0 0.2" }),
  );
}

/** Shows where a bridge would go. */
export class Wake {
  element = svg("path", { stroke: "#fff", "stroke-width": 0.56, opacity: 0.35 });

  /** @param {Lane[]} lanes */
  show(lanes) {
    set(this.element, { d: lanes.map((lane) => along(lane)).join("") });
  }
}

export class LanePicture {
  #frame = svg("path", { stroke: TIMBER, "stroke-width": 0.2 });
  #deck = svg("path", { stroke: PLANKS, "stroke-width": 0.13, "stroke-dasharray": "0.1 0.025" });
  element = svg("g", {}, this.#frame, this.#deck);
  #count = 0;

  /** @param {Lane} lane */
  constructor(lane) {
    this.lane = lane;
  }

  /** @param {boolean} isMove */
  show(isMove) {
    const { count } = this.lane;
    const d = [[], [0], [-0.14, 0.14]][count].map((aside) => along(this.lane, aside)).join("");
    set(this.#frame, { d });
    set(this.#deck, { d });
    if (isMove && count > this.#count) {
      animate(this.#frame, { strokeWidth: [0.34, 0.2] }, { duration: 160, easing: "ease-out" });
    }
    this.#count = count;
  }

  /** Shows that this bridge is in the way. */
  flash() {
    animate(this.#frame, [{ stroke: FAULTY, strokeWidth: 0.36, offset: 0.3 }], { duration: 600 });
  }
}

export class IslandPicture {
  #land = svg("path", { stroke: BEACH, "stroke-width": 0.06 });
  #number = svg("text", { "font-size": 0.54 });
  #flag = svg(
    "g",
    { stroke: ISLAND_INK, "stroke-width": 0.03, "stroke-linejoin": "round" },
    svg("path", { d: "M.29-.16v-.44" }),
    svg("path", { d: "M.29-.6l.27.1-.27.1z", fill: "#fff" }),
  );
  #warning = svg(
    "g",
    { transform: "translate(.36 -.36)" },
    svg("circle", { r: 0.17, fill: "#fff", stroke: FAULTY, "stroke-width": 0.03 }),
    svg("text", { "font-size": 0.28, fill: FAULTY }, "!"),
  );
  #body = svg("g", {}, this.#land, this.#number, this.#flag, this.#warning);

  /** @param {Island} island */
  constructor({ cell, number }) {
    const [d, transform] = [coast(cell), `translate(${cell[1]} ${cell[0]})`];
    set(this.#land, { d });
    this.#number.append(String(number));
    this.shallows = svg("path", { d, transform, stroke: SHALLOWS, "stroke-width": 0.28 });
    this.element = svg("g", { transform }, this.#body);
  }

  /** @param {{ isDone: boolean, isFaulty: boolean }} marks */
  show({ isDone, isFaulty }) {
    set(this.#land, { fill: isFaulty ? FAULTY : isDone ? GRASS : SAND });
    set(this.#number, { fill: isFaulty ? "#fff" : ISLAND_INK });
    set(this.#flag, { display: (isFaulty || !isDone) && "none" });
    set(this.#warning, { display: !isFaulty && "none" });
  }

  bob(delay = 0) {
    return animate(
      this.#body,
      { scale: [1, 1.2, 1] },
      { delay, duration: 280, easing: "ease-out" },
    );
  }
}
