// A backgammon board that only draws. It knows no rules, and makes no requests.
// It fills the element that it is given, and needs static/css/backgammon/board.css.

import { html, prefersLessMotion, set, svg } from "../../shared/elements.js";
import { Dice } from "./dice.js";
import { Layout } from "./layout.js";
import { Pieces, put } from "./pieces.js";
import { after, inWords, other, PLACES } from "./position.js";
import { arrow, scenery } from "./scenery.js";

/** @typedef {import("./position.js").Side} Side */
/** @typedef {import("./position.js").Move} Move */

/**
 * @typedef {object} View
 * @property {import("./position.js").Checkers} checkers
 * @property {import("./dice.js").Cube | null} cube
 * @property {import("./dice.js").Throw | null} dice
 */

/**
 * @typedef {object} Options
 * @property {Side} bottom the near side, which has the light checkers and numbers the points
 * @property {boolean} [isHomeLeft]
 * @property {boolean} [mayStandUpright] in a box that is taller than it is wide
 */

const GLIDE_MS = 170;
const SLIDE_MS = 340;

/**
 * Waits for something to be seen, unless nobody is looking or it does not move.
 * @param {number} milliseconds
 */
export async function linger(milliseconds) {
  if (document.hidden || prefersLessMotion()) return;
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Sends "layout" whenever its parts have changed places. */
export class Board extends EventTarget {
  #options;
  #scenery = svg("svg", { class: "scenery" });
  #arrows = svg("svg", { class: "arrows" });
  #pieces = new Pieces();
  #dice = new Dice();
  #picture = html("div", { class: "bg-picture", role: "img" });
  /** @type {View} */
  #view = { checkers: [PLACES.map(() => 0), PLACES.map(() => 0)], cube: null, dice: null };
  /** @type {{ side: Side, moves: Move[] }} */
  #suggested = { side: 0, moves: [] };
  /** @type {HTMLElement | undefined} */
  #carried;

  /**
   * @param {HTMLElement} element
   * @param {Options} options
   */
  constructor(element, options) {
    super();
    this.element = element;
    this.#options = { isHomeLeft: false, mayStandUpright: true, ...options };
    this.#picture.append(this.#scenery, this.#dice.element, this.#pieces.element, this.#arrows);
    element.classList.add("bg-board");
    element.replaceChildren(this.#picture);
    this.layout = this.#measure();
    this.arrange({});
    new ResizeObserver(() => this.arrange({})).observe(element);
  }

  get view() {
    return this.#view;
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { isHomeLeft, mayStandUpright } = this.#options;
    const isUpright = mayStandUpright && height > width;
    // A hidden element has no size.
    return new Layout(Math.max(width, 100), Math.max(height, 100), { isUpright, isHomeLeft });
  }

  /** @param {Partial<Options>} options */
  arrange(options) {
    Object.assign(this.#options, options);
    this.layout = this.#measure();
    const { checker, die, slab } = this.layout;
    const sizes = { checker, die, "slab-width": slab.width, "slab-height": slab.height };
    for (const [name, size] of Object.entries(sizes)) {
      this.element.style.setProperty(`--${name}`, `${size}px`);
    }
    this.#scenery.replaceChildren(...scenery(this.layout));
    this.#pieces.unsettle();
    this.#draw(0);
    this.arrows(this.#suggested.side, this.#suggested.moves);
    this.dispatchEvent(new Event("layout"));
  }

  /**
   * Draws a position at once, which ends any slide.
   * @param {View} view
   */
  show(view) {
    this.#view = { ...view };
    this.#draw(0);
  }

  /**
   * As `show`, but whatever has changed places moves there quickly.
   * @param {View} view
   */
  glide(view) {
    this.#view = { ...view };
    this.#draw(GLIDE_MS);
  }

  /**
   * Makes moves from the position that is shown, one after another.
   * @param {Side} side
   * @param {Move[]} moves
   */
  async slide(side, moves) {
    for (const move of moves) {
      const view = { ...this.#view, checkers: after(this.#view.checkers, side, [move]) };
      this.#view = view;
      this.#draw(SLIDE_MS);
      await linger(SLIDE_MS);
      if (this.#view !== view) return;
    }
  }

  /** Throws the dice that are shown. */
  tumble() {
    return this.#dice.tumble();
  }

  /**
   * Marks a play from the position that is shown.
   * @param {Side} side
   * @param {Move[]} moves none clears it
   */
  arrows(side, moves) {
    this.#suggested = { side, moves };
    const isNear = side === this.#options.bottom;
    const counts = [...this.#view.checkers[side]];
    const arrows = moves.map(({ start, end }) => {
      const from = this.layout.seat(isNear, start, Math.max(--counts[start], 0));
      return arrow(from, this.layout.seat(isNear, end, counts[end]++), this.layout.checker);
    });
    this.#arrows.replaceChildren(...arrows);
  }

  /**
   * Gives a class to the top checkers of some places, and takes it from all others.
   * @param {string} name
   * @param {Side} side
   * @param {number[]} places one that is listed twice has its top two marked
   */
  mark(name, side, places) {
    const marked = places.map((place, index) => {
      const above = places.slice(0, index).filter((each) => each === place).length;
      return this.#pieces.stack(side, place).at(-1 - above);
    });
    for (const piece of this.#pieces.element.querySelectorAll("div")) {
      piece.classList.toggle(name, marked.includes(piece));
    }
  }

  /**
   * Holds the near side's top checker under a finger, until `release`.
   * @param {number} place
   * @param {import("./layout.js").Spot} spot
   */
  carry(place, spot) {
    this.#carried ??= this.#pieces.stack(this.#options.bottom, place).at(-1);
    if (!this.#carried) return;
    this.#carried.classList.add("carried");
    this.#pieces.raise(this.#carried);
    put(this.#carried, spot);
  }

  release() {
    if (!this.#carried) return;
    this.#carried.classList.remove("carried");
    this.#carried = undefined;
    this.#pieces.unsettle();
    this.#draw(GLIDE_MS);
  }

  /** @param {number} milliseconds */
  #draw(milliseconds) {
    const { checkers, cube, dice } = this.#view;
    const near = this.#options.bottom;
    this.#pieces.restack(checkers);
    this.#pieces.draw(this.layout, near, milliseconds, this.#carried);
    this.#dice.draw(this.layout, near, dice);
    this.#dice.drawCube(this.layout, near, cube, milliseconds > 0);
    const [light, dark] = [inWords(checkers[near], true), inWords(checkers[other(near)], false)];
    set(this.#picture, { "aria-label": `Light has ${light}. Dark has ${dark}.` });
  }
}
