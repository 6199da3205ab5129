// The meadow, walls, waymarks and path of Trail. Cells' centres lie on whole numbers.

import { animate, set, svg } from "../../../shared/elements.js";
import { indexIn } from "./field.js";

/** @typedef {import("../grid.js").Cell} Cell */
/** @typedef {import("./field.js").Field} Field */

const HEDGE = "light-dark(#4f8a45, #1a3320)";
const GRASS = ["light-dark(#b4d98f, #2f5233)", "light-dark(#a8d183, #2a4a2e)"];
const TUFTS = "light-dark(#7fb362, #416d44)";
const VERGE = "light-dark(#b98d4f, #6f5228)";
const EARTH = "light-dark(#f4dfae, #c9a568)";
const PRINTS = "light-dark(#c49a5c, #8d6a36)";
const STRAYED = "light-dark(#f3b19c, #d0765c)";
const STONE = "light-dark(#b9b4aa, #c9c4b9)";
const MORTAR = "light-dark(#3d3a36, #161412)";
const [POST, PASSED, FAULTY, CHALK] = ["#fffbf2", "#1d5647", "#b93c24", "#fffbf2"];

/** @param {Cell[]} cells */
const through = (cells) => cells.map(([y, x], at) => `${at ? "L" : "M"}${x} ${y}`).join("");

/** Left, right, left, right between each cell and the next. @param {Cell[]} path */
function footprints(path) {
  const prints = path.slice(1).flatMap(([toY, toX], at) => {
    const [y, x] = path[at];
    const [down, across] = [toY - y, toX - x];
    return [0.1, 0.35, 0.6, 0.85].map((ahead, foot) => {
      const aside = foot % 2 ? 0.075 : -0.075;
      const heel = `${x + across * ahead - down * aside} ${y + down * ahead + across * aside}`;
      return `M${heel}l${across * 0.07} ${down * 0.07}`;
    });
  });
  return prints.join("");
}

/** @type {(stroke: string, width: number, dashes?: string) => SVGPathElement} */
const line = (stroke, width, dashes) =>
  svg("path", { stroke, "stroke-width": width, "stroke-dasharray": dashes ?? null });

/** @type {(field: Field, size: number) => SVGElement[]} */
function meadow({ cells }, size) {
  const hedge = { x: -0.6, y: -0.6, width: size + 0.2, height: size + 0.2, rx: 0.2, fill: HEDGE };
  const plots = cells.map(([y, x]) => {
    const plot = { x: x - 0.49, y: y - 0.49, width: 0.98, height: 0.98, rx: 0.07 };
    return svg("rect", { ...plot, fill: GRASS[(x + y) % 2] });
  });
  const tufts = cells
    .filter(([y, x]) => (x * 3 + y * y * 2 + y) % 5 < 2)
    .map(([y, x]) => `M${x + (y % 2 ? 0.14 : -0.16)} ${y + (x % 2 ? 0.18 : -0.06)}`)
    .map((start) => `${start}v-.13m-.04.13l-.05-.09m.13.09l.05-.09`);
  return [svg("rect", hedge), ...plots, set(line(TUFTS, 0.025), { d: tufts.join("") })];
}

/** @param {Field} field */
function walls(field) {
  const sides = field.walls.map(([[top, left], [bottom, right]]) =>
    top === bottom ? `M${left + 0.5} ${top - 0.5}v1` : `M${right - 0.5} ${top + 0.5}h1`,
  );
  const d = sides.join("");
  const stones = set(line(STONE, 0.11, "0.17 0.03"), { "stroke-linecap": "butt" });
  return [set(line(MORTAR, 0.18), { d }), set(stones, { d, "stroke-dashoffset": -0.015 })];
}

/** @type {(cell: Cell, number: number, isLast: boolean) => Record<string, SVGElement>} */
function waymark([y, x], number, isLast) {
  const disc = svg("circle", { r: 0.29, "stroke-width": 0.05 });
  const text = svg("text", { "font-size": number > 9 ? 0.3 : 0.36 }, String(number));
  const flag = { d: "M.2-.1v-.42l.27.1-.27.1", fill: FAULTY, stroke: MORTAR, "stroke-width": 0.03 };
  const body = svg("g", {}, isLast ? svg("path", flag) : "", disc, text);
  return { disc, text, body, element: svg("g", { transform: `translate(${x} ${y})` }, body) };
}

export class Scenery {
  #verge = line(VERGE, 0.6);
  #earth = line(EARTH, 0.52);
  #strayed = line(STRAYED, 0.52);
  #prints = line(PRINTS, 0.075);
  #forced = line("var(--ink)", 0.1, "0 0.2");
  #crosses = line("var(--tomato)", 0.08);
  #walker = svg("circle", { r: 0.17, fill: "#e8772e", stroke: CHALK, "stroke-width": 0.06 });
  #halo = svg("circle", { r: 0.38, stroke: "#e8772e", "stroke-width": 0.08 });

  /**
   * @param {Field} field
   * @param {number} size
   */
  constructor(field, size) {
    this.field = field;
    this.waymarks = field.numbers.map((cell, at, all) =>
      waymark(cell, at + 1, at === all.length - 1),
    );
    this.element = svg(
      "g",
      {
        transform: "translate(.5 .5)",
        fill: "none",
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
      },
      ...meadow(field, size),
      ...[this.#verge, this.#earth, this.#strayed, this.#prints, this.#forced, this.#crosses],
      ...walls(field),
      ...[this.#walker, this.#halo, ...this.waymarks.map(({ element }) => element)],
    );
  }

  /** @type {(path: Cell[], fault: ReturnType<Field["fault"]>) => void} */
  show(path, fault) {
    const [cy, cx] = path[path.length - 1];
    const isDone = !fault && path.length === this.field.cells.length;
    const faulty = fault?.cells ?? [];
    for (const part of [this.#verge, this.#earth]) set(part, { d: through(path) });
    set(this.#prints, { d: footprints(path) });
    set(this.#strayed, { d: fault && through(path.slice(fault.from)) });
    set(this.#crosses, {
      d: faulty.map(([y, x]) => `M${x - 0.12} ${y - 0.12}l.24.24m0-.24l-.24.24`).join(""),
    });
    set(this.#walker, { cx, cy });
    set(this.#halo, { cx, cy, display: (isDone || !this.field.numberAt([cy, cx])) && "none" });
    for (const [at, { disc, text }] of this.waymarks.entries()) {
      const cell = this.field.numbers[at];
      const [isPassed, isEarly] = [indexIn(path, cell) >= 0, indexIn(faulty, cell) >= 0];
      set(disc, {
        fill: isEarly ? FAULTY : isPassed ? PASSED : POST,
        stroke: isPassed ? CHALK : PASSED,
        "stroke-dasharray": isEarly && "0.05 0.1",
      });
      set(text, { fill: isPassed ? CHALK : PASSED });
    }
  }

  /** @param {Cell[][]} links those that a hint says are forced */
  dot(links) {
    set(this.#forced, { d: links.map(through).join("") });
  }

  /** @type {(number: number, delay?: number) => Promise<void>} */
  greet(number, delay = 0) {
    return animate(
      this.waymarks[number - 1].body,
      { scale: [1, 1.3, 1] },
      { delay, duration: 260 },
    );
  }

  /** Walks the whole trail again. @param {Cell[]} path */
  retrace(path) {
    const duration = 900;
    const offsetPath = `path("${through(path)}")`;
    const walk = { offsetPath: [offsetPath, offsetPath], offsetDistance: ["0%", "100%"] };
    const walker = set(/** @type {SVGElement} */ (this.#walker.cloneNode()), { cx: 0, cy: 0 });
    this.#walker.after(walker);
    return Promise.all([
      animate(walker, walk, { duration }).then(() => walker.remove()),
      ...this.field.numbers.map((cell, at) =>
        this.greet(at + 1, (duration * indexIn(path, cell)) / path.length),
      ),
    ]);
  }
}
