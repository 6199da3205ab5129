// A button over each place on the board, which takes taps, drags and keys, and lights up landings.

import { html, sendNoClick, set } from "../../shared/elements.js";
import { put } from "../board/pieces.js";
import { BAR, OFF, other, PLACES } from "../board/position.js";

/** @typedef {import("../board/layout.js").Box} Box */

/**
 * @typedef {object} Handlers
 * @property {(place: number) => void} tap
 * @property {(start: number, end: number) => void} drop
 * @property {() => void} tapDice
 */

/** A finger that strays less than this is tapping. */
const DRAG_PX = 10;

/** @type {(element: HTMLElement, box: Box) => void} */
function cover(element, { x, y, width, height }) {
  const pixels = { left: x, top: y, width, height };
  for (const [name, size] of Object.entries(pixels)) element.style.setProperty(name, `${size}px`);
}

export class Places {
  #board;
  #me;
  #handlers;
  #buttons = PLACES.map((place) =>
    html("button", { type: "button", tabindex: -1, "data-place": place }),
  );
  #dice = html("button", { type: "button", tabindex: -1, id: "dice" });
  #lights = html("div", { class: "landings", "aria-hidden": "true" });
  /** @type {import("./turn.js").Turn | null} */
  #turn = null;
  /** @type {{ place: number, x: number, y: number, pointer: number, strayed: number } | null} */
  #held = null;
  /** Whether the last press has been dealt with, so that its click is not. */
  #isTaken = false;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {import("./contract.js").Side} me
   * @param {Handlers} handlers
   */
  constructor(board, me, handlers) {
    this.#board = board;
    this.#me = me;
    this.#handlers = handlers;
    const layer = html("div", { class: "places" }, ...this.#buttons.toReversed(), this.#dice);
    board.element.append(this.#lights, layer);
    board.addEventListener("layout", () => this.#arrange());
    this.#arrange();
    this.#dice.addEventListener("click", handlers.tapDice);
    for (const [place, button] of this.#buttons.entries()) this.#listen(button, place);
  }

  /** The place that has the keyboard's focus. */
  get focused() {
    const place = this.#buttons.findIndex((button) => button.matches(":focus-visible"));
    return place < 0 ? null : place;
  }

  /**
   * @param {import("./turn.js").Turn | null} turn null while no checker may be moved
   * @param {string} diceLabel what a tap on the dice would do, if anything
   */
  show(turn, diceLabel) {
    if (turn !== this.#turn) this.#letGo();
    this.#turn = turn;
    const starts = turn?.starts ?? [];
    const isFocused = this.focused !== null || this.#dice.matches(":focus-visible");
    set(this.#dice, { "aria-label": diceLabel || "The dice", "aria-disabled": String(!diceLabel) });
    for (const [place, button] of this.#buttons.entries()) {
      set(button, { "aria-label": this.#label(place), "data-movable": starts.includes(place) });
    }
    const place = starts.find((each) => each === this.focused) ?? Math.max(...starts);
    this.#rove(this.#buttons[place] ?? this.#dice, isFocused);
    this.#light(this.#held?.place ?? this.focused);
  }

  /**
   * Moves the focus to the next checker that can move, in the order that they lie on the screen.
   * @param {"x" | "y"} axis
   * @param {1 | -1} way
   */
  step(axis, way) {
    const { layout, view } = this.#board;
    const own = PLACES.filter((place) => view.checkers[this.#me][place]);
    const position = (/** @type {number} */ place) => {
      const { x, y } = layout.seat(true, place, 0);
      return way * (axis === "x" ? 1e4 * x + y : 1e4 * y + x);
    };
    const stops = this.#turn?.starts.length ? this.#turn.starts : own;
    stops.sort((a, b) => position(a) - position(b));
    const from = this.focused === null ? -Infinity : position(this.focused);
    this.#rove(this.#buttons[stops.find((place) => position(place) > from) ?? stops[0]], true);
  }

  /**
   * @param {HTMLElement} stop the one that Tab reaches
   * @param {boolean} takesFocus
   */
  #rove(stop, takesFocus) {
    for (const button of [...this.#buttons, this.#dice]) {
      set(button, { tabindex: button === stop ? 0 : -1 });
    }
    if (takesFocus) stop.focus({ preventScroll: true, focusVisible: true });
  }

  #arrange() {
    const { layout } = this.#board;
    for (const [place, button] of this.#buttons.entries()) cover(button, layout.target(place));
    cover(this.#dice, layout.lane);
    this.#light(this.focused);
  }

  /** @param {number} place */
  #label(place) {
    const { checkers } = this.#board.view;
    const isPoint = place !== BAR && place !== OFF;
    const mine = checkers[this.#me][place];
    const theirs = checkers[other(this.#me)][isPoint ? 25 - place : place];
    const counts = [mine && `${mine} of yours`, theirs && `${theirs} of theirs`].filter(Boolean);
    const name = isPoint ? `Point ${place}` : place === BAR ? "The bar" : "Borne off";
    const ends = [...(this.#turn?.routesFrom(place).keys() ?? [])];
    const ways = ends.map((end) => (end === OFF ? "off" : `to ${end}`)).join(" or ");
    return `${name}: ${counts.join(", ") || "empty"}${ways && `. Can move ${ways}`}`;
  }

  /** @param {number | null} start */
  #light(start) {
    const { layout, view } = this.#board;
    const routes = start === null ? [] : (this.#turn?.routesFrom(start) ?? []);
    const lights = [...routes].map(([end, route]) => {
      const pips = route.reduce((sum, { die }) => sum + die, 0);
      const light = html("div", { "data-end": end }, String(pips));
      put(light, layout.seat(true, end, end === OFF ? 7 : view.checkers[this.#me][end]));
      return light;
    });
    this.#lights.replaceChildren(...lights);
  }

  /**
   * @param {HTMLElement} button
   * @param {number} place
   */
  #listen(button, place) {
    button.addEventListener("click", ({ detail: clicks }) => {
      if (!(clicks && this.#isTaken)) this.#handlers.tap(place);
      this.#isTaken = false;
    });
    button.addEventListener("focus", () => this.focused === place && this.#light(place));
    button.addEventListener("pointerenter", () => this.#held || this.#light(place));
    for (const name of ["blur", "pointerleave"]) {
      button.addEventListener(name, () => this.#held || this.#light(null));
    }
    button.addEventListener("pointerdown", ({ x, y, pointerId: pointer, button: which }) => {
      if (this.#held || which) return;
      this.#isTaken = false;
      if (!this.#turn || place === OFF || !this.#board.view.checkers[this.#me][place]) return;
      this.#held = { place, x, y, pointer, strayed: 0 };
      button.setPointerCapture(pointer);
      this.#light(place);
    });
    button.addEventListener("pointermove", (event) => this.#drag(event));
    button.addEventListener("pointerup", (event) => this.#drop(event));
    button.addEventListener("touchend", (event) => this.#isTaken && sendNoClick(event));
    button.addEventListener("pointercancel", () => this.#letGo());
  }

  /** @param {PointerEvent} event */
  #spotOf({ x, y }) {
    const { left, top } = this.#board.element.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const held = this.#held;
    if (held?.pointer !== event.pointerId) return;
    held.strayed = Math.max(held.strayed, Math.hypot(event.x - held.x, event.y - held.y));
    if (held.strayed > DRAG_PX) this.#board.carry(held.place, this.#spotOf(event));
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const held = this.#held;
    if (held?.pointer !== event.pointerId) return;
    this.#held = null;
    // A tap is taken here, since a browser sends no click for one that slipped or came quickly.
    this.#isTaken = true;
    const isDrag = held.strayed > DRAG_PX;
    const end = isDrag ? this.#placeAt(this.#spotOf(event), held.place) : held.place;
    if (end !== undefined && end !== held.place) this.#handlers.drop(held.place, end);
    else if (held.strayed < 2 * DRAG_PX) this.#handlers.tap(held.place);
    this.#letGo();
  }

  /**
   * A landing that is only just missed counts, but not a place far from the board.
   * @param {import("../board/layout.js").Spot} spot
   * @param {number} start
   */
  #placeAt({ x, y }, start) {
    const { layout } = this.#board;
    const distance = (/** @type {number} */ place) => {
      const box = layout.target(place);
      const across = Math.max(box.x - x, 0, x - box.x - box.width);
      return Math.hypot(across, Math.max(box.y - y, 0, y - box.y - box.height));
    };
    const nearest = (/** @type {number[]} */ places, /** @type {number} */ within) =>
      places
        .filter((place) => distance(place) <= within)
        .sort((a, b) => distance(a) - distance(b))[0];
    const landings = [start, ...(this.#turn?.routesFrom(start).keys() ?? [])];
    return nearest(landings, layout.checker / 4) ?? nearest(PLACES.slice(OFF, BAR), layout.checker);
  }

  #letGo() {
    this.#held = null;
    this.#board.release();
    this.#light(null);
  }
}
