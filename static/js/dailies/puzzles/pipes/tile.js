// One tile of Pipes, drawn about its own centre.

import { animate, set, svg } from "../../../shared/elements.js";
import { armsOf, SIDES } from "./network.js";

/** @typedef {import("./network.js").Side} Side */

const PLATE = "light-dark(#efe6d2, #2b2722)";
const WET_PLATE = "light-dark(#dcecec, #1d3038)";
const LOCKED_PLATE = "light-dark(#c4b99f, #4d463b)";
const FAULTY_PLATE = "light-dark(#f8d3c6, #55291f)";
const CASING = "light-dark(#4b5a63, #8d9ba3)";
const EMPTY = "light-dark(#fffdf7, #15120f)";
const WATER = "light-dark(#1b9ce0, #2aa9ee)";
const BRASS = "light-dark(#c98f2c, #d6a247)";
const PADLOCK = "M-.42-.34h.17v.125h-.17zM-.385-.34v-.035a.05.05 0 0 1 .1 0v.035";
const DROP = "M0-.19C.06-.1.13-.03.13.04a.13.13 0 0 1-.26 0C-.13-.03-.06-.1 0-.19z";
const TURN_MS = 110;

/** @type {(side: Side, reach?: number) => string} */
const towards = ({ x, y }, reach = 0.5) => `${x * reach} ${y * reach}`;

/**
 * A tile's pipes as a path that runs the way its water does.
 * @param {Side[]} arms
 * @param {Side | undefined} inlet none at the spring
 */
function course(arms, inlet) {
  if (!inlet) return arms.map((side) => `M0 0L${towards(side)}`).join("");
  const start = `M${towards(inlet)}`;
  const outlets = arms.filter((side) => side !== inlet);
  if (outlets.length === 1) {
    const [outlet] = outlets;
    return `${start}L${towards(inlet, 0.3)}Q0 0 ${towards(outlet, 0.3)}L${towards(outlet)}`;
  }
  return outlets.map((side) => `${start}L0 0L${towards(side)}`).join("") || `${start}L0 0`;
}

/** @param {Side} side */
const collar = ({ x, y }) =>
  `M${x * 0.46 - y * 0.19} ${y * 0.46 - x * 0.19}l${y * 0.38} ${x * 0.38}`;

export class Tile {
  #plate = svg("rect", { width: 0.96, height: 0.96, rx: 0.1 });
  #puddles = svg("path", { stroke: WATER, "stroke-width": 0.3, "stroke-linecap": "round" });
  #casing = svg("path", { stroke: CASING, "stroke-width": 0.33 });
  #bore = svg("path", { stroke: EMPTY, "stroke-width": 0.21 });
  #water = svg("path", { stroke: WATER, "stroke-width": 0.215, "stroke-dasharray": "1.1 2" });
  #bubbles = svg("path", { stroke: "#e3f6ff", "stroke-width": 0.07, "stroke-linecap": "round" });
  #collars = svg("path", { stroke: BRASS, "stroke-width": 0.08 });
  #tankWater = svg("g");
  #padlock = svg("path", { d: PADLOCK, stroke: "var(--ink)", "stroke-width": 0.035 });
  #turning = svg("g");
  #shown = "";

  /**
   * @param {import("../grid.js").Cell} cell
   * @param {number} tile
   * @param {boolean} isSpring
   */
  constructor([row, column], tile, isSpring) {
    const transform = `translate(${column + 0.5} ${row + 0.5})`;
    this.isSpring = isSpring;
    /** Every tile's floor lies under every tile's pipes, which swing over the edge as they turn. */
    this.floor = set(this.#plate, { x: column + 0.02, y: row + 0.02 });
    this.spill = svg("g", { transform, opacity: 0.5 }, this.#puddles);
    this.pipes = svg("g", { transform, fill: "none" }, this.#turning, this.#padlock);
    this.current = svg("g", { transform }, this.#bubbles);
    set(this.#bubbles, { "stroke-dasharray": "0 0.5" });
    this.#turning.append(this.#casing, this.#bore, this.#water, this.#collars);
    if (isSpring) {
      this.pipes.append(
        svg("circle", { r: 0.31, fill: "#0f6ba8", stroke: BRASS, "stroke-width": 0.08 }),
        svg("path", { d: DROP, fill: "#fff" }),
      );
    } else if (armsOf(tile).length === 1) {
      this.#tankWater.append(
        svg("circle", { r: 0.205, fill: WATER }),
        svg("circle", { cx: -0.07, cy: -0.07, r: 0.05, fill: "#e3f6ff" }),
      );
      this.#casing.after(
        svg("circle", { r: 0.23, fill: EMPTY, stroke: CASING, "stroke-width": 0.06 }),
      );
      this.pipes.append(this.#tankWater);
    }
  }

  /**
   * @param {import("./network.js").Network} network
   * @param {number} at
   * @param {{ isLocked: boolean, isFaulty: boolean }} marks
   */
  show(network, at, { isLocked, isFaulty }) {
    const flow = network.water.get(at);
    const leaks = flow ? network.openEnds(at) : [];
    // A turn changes few tiles.
    const shown = [network.tiles[at], flow?.inlet, leaks.map(({ arm }) => arm), isLocked, isFaulty];
    if (shown.join(" ") === this.#shown) return;
    this.#shown = shown.join(" ");
    const arms = armsOf(network.tiles[at]);
    const inlet = SIDES.find(({ arm }) => arm === flow?.inlet) ?? arms[0];
    const d = course(arms, this.isSpring ? undefined : inlet);
    // A whole number of bubbles to each length of pipe, so that they pass from tile to tile.
    const pathLength = arms.length - 1 || 0.5;
    const plate = isLocked ? LOCKED_PLATE : flow ? WET_PLATE : PLATE;
    set(this.#plate, {
      fill: isFaulty ? FAULTY_PLATE : plate,
      stroke: isFaulty && "var(--tomato)",
      "stroke-width": 0.04,
      "stroke-dasharray": "0.12 0.08",
    });
    set(this.#casing, { d, stroke: isFaulty ? "var(--tomato)" : CASING });
    set(this.#bore, { d });
    set(this.#water, { d: flow ? d : null });
    set(this.#bubbles, { d: flow && !this.isSpring ? d : null, pathLength });
    set(this.#collars, { d: arms.map(collar).join("") });
    set(this.#puddles, { d: leaks.map((side) => `M${towards(side, 0.52)}h0`).join("") });
    // An empty group costs as much to paint as a full one, and most tiles are dry.
    set(this.spill, { display: !leaks.length && "none" });
    set(this.current, { display: !flow && "none" });
    set(this.#tankWater, { display: !flow && "none" });
    set(this.#padlock, { display: !isLocked && "none" });
  }

  /** @param {number} quarters how far it has just turned clockwise */
  swing(quarters) {
    // Not `rotate`, for each frame of which a browser paints the whole grid again.
    const transform = [`rotate(${-90 * quarters}deg)`, "rotate(0deg)"];
    animate(this.#turning, { transform }, { duration: TURN_MS, easing: "ease-out" });
    if (this.#bubbles.hasAttribute("d")) {
      animate(this.#bubbles, { opacity: [0, 0] }, { duration: TURN_MS });
    }
  }

  /**
   * Lets the water in.
   * @param {number} wait how long it takes to get here, in milliseconds
   * @param {number} duration how long it takes to cross
   */
  fill(wait, duration) {
    /** @type {KeyframeAnimationOptions} */
    const timing = { delay: TURN_MS / 2 + wait, duration, fill: "backwards" };
    if (this.#plate.getAttribute("fill") === WET_PLATE) {
      animate(this.#plate, [{ fill: PLATE, offset: 0 }], timing);
    }
    animate(this.#water, { strokeDashoffset: [1.1, 0] }, timing);
    for (const part of [this.#bubbles, this.#puddles]) animate(part, { opacity: [0, 1] }, timing);
    return animate(this.#tankWater, { scale: [0, 1] }, { ...timing, duration: 180 });
  }

  /** @param {number} delay */
  swell(delay) {
    return animate(this.#plate, [{ fill: WATER, offset: 0.4 }], { delay, duration: 450 });
  }

  /** Shows that a locked tile will not turn. */
  rattle() {
    animate(this.#turning, { rotate: ["0deg", "9deg", "-6deg", "0deg"] }, { duration: 200 });
  }
}
