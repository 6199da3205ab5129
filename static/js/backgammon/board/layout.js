// Where everything on the board goes, in pixels, for a box of any shape.
//
// It is worked out "along" the rows of points, towards the tray, and "across" from the far row to
// the near one. An upright board swaps the two, which gives a phone's thumb wider points.

import { BAR, OFF } from "./position.js";

/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {Spot & { width: number, height: number }} Box */

/** A taller stack is drawn this tall, and shows its count. */
export const TALLEST = 5;
export const TALLEST_ON_BAR = 2;

export class Layout {
  #isHomeLeft;
  #length;
  #breadth;
  /** The frame at the two ends, and the wider one that carries the points' numbers. */
  #end;
  #rim;
  /** The width of a point, and of the bar. */
  #pitch;
  #tray;
  /** The length of a point. */
  #reach;

  /**
   * @param {number} width
   * @param {number} height
   * @param {{ isUpright: boolean, isHomeLeft: boolean }} options
   */
  constructor(width, height, { isUpright, isHomeLeft }) {
    this.isUpright = isUpright;
    this.#isHomeLeft = isHomeLeft;
    this.#length = isUpright ? height : width;
    this.#breadth = isUpright ? width : height;
    this.#end = Math.max(4, this.#length / 110);
    this.#rim = Math.max(isUpright ? 16 : 13, this.#breadth / 27);
    this.#pitch = (this.#length - 3 * this.#end) / 13.75;
    this.#tray = 0.75 * this.#pitch;
    const field = this.#breadth - 2 * this.#rim;
    this.checker = Math.min(0.95 * this.#pitch, field / 9.4);
    this.die = Math.min(Math.max(this.checker, 34), field / 7.5);
    this.#reach = Math.min((field - 1.2 * this.die) / 2, 6.5 * this.checker);
    this.lettering = Math.max(9.5, 0.55 * this.#rim);
  }

  /**
   * @param {number} along
   * @param {number} across
   * @returns {Spot}
   */
  #spot(along, across) {
    if (this.isUpright) return { x: this.#isHomeLeft ? this.#breadth - across : across, y: along };
    return { x: this.#isHomeLeft ? this.#length - along : along, y: across };
  }

  /**
   * @param {number} along its middle
   * @param {number} across its middle
   * @param {number} length
   * @param {number} breadth
   * @returns {Box}
   */
  #box(along, across, length, breadth) {
    const { x, y } = this.#spot(along, across);
    const [width, height] = this.isUpright ? [breadth, length] : [length, breadth];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** @param {number} place */
  #along(place) {
    if (place === OFF) return this.#length - this.#end - this.#tray / 2;
    if (place === BAR) return this.#end + 6.5 * this.#pitch;
    const column = place > 12 ? place - 13 : 12 - place;
    return this.#end + (column + (column < 6 ? 0.5 : 1.5)) * this.#pitch;
  }

  /**
   * @param {boolean} isNear whether it is measured from the near edge of the field
   * @param {number} depth
   */
  #across(isNear, depth) {
    return isNear ? this.#breadth - this.#rim - depth : this.#rim + depth;
  }

  /** The two halves of the field. */
  get fields() {
    const [length, breadth] = [6 * this.#pitch, this.#breadth - 2 * this.#rim];
    return [3, 10].map((middle) =>
      this.#box(this.#end + middle * this.#pitch, this.#breadth / 2, length, breadth),
    );
  }

  /** @param {boolean} isNear */
  tray(isNear) {
    const across = this.#across(isNear, this.#reach / 2);
    return this.#box(this.#along(OFF), across, this.#tray, this.#reach);
  }

  /** @param {number} point in the near side's numbers */
  triangle(point) {
    const [along, half] = [this.#along(point), 0.48 * this.#pitch];
    const [base, tip] = [0, this.#reach].map((depth) => this.#across(point <= 12, depth));
    return [this.#spot(along - half, base), this.#spot(along, tip), this.#spot(along + half, base)];
  }

  /** @param {number} point in the near side's numbers */
  number(point) {
    return this.#spot(this.#along(point), this.#across(point <= 12, -this.#rim / 2));
  }

  /**
   * What a finger may touch to mean a place: all the way from the edge to the dice.
   * @param {number} place in the near side's numbers
   */
  target(place) {
    const along = this.#along(place);
    if (place === BAR) return this.#box(along, this.#breadth / 2, this.#pitch, this.#breadth);
    const depth = (this.#breadth - this.die) / 2;
    const length = place === OFF ? this.#tray + 2 * this.#end : this.#pitch;
    return this.#box(along, this.#across(place <= 12, depth / 2 - this.#rim), length, depth);
  }

  /** The strip between the rows where the near side's dice fall. */
  get lane() {
    return this.#box(
      this.#end + 10 * this.#pitch,
      this.#breadth / 2,
      6 * this.#pitch,
      1.2 * this.die,
    );
  }

  /**
   * The middle of a checker.
   * @param {boolean} isNear whose it is
   * @param {number} place in its owner's numbers
   * @param {number} height how many are beneath it
   */
  seat(isNear, place, height) {
    if (place === OFF) {
      const depth = ((height + 0.75) * this.#reach) / 15.5;
      return this.#spot(this.#along(OFF), this.#across(isNear, depth));
    }
    if (place === BAR) {
      // Beside the row where it will come in, and clear of the cube.
      const out = (1.1 + Math.min(height, TALLEST_ON_BAR - 1)) * this.checker;
      return this.#spot(this.#along(BAR), this.#breadth / 2 + (isNear ? -out : out));
    }
    const point = isNear ? place : 25 - place;
    const step = Math.min(this.checker, (this.#reach - this.checker) / (TALLEST - 1));
    const depth = this.checker / 2 + 1 + Math.min(height, TALLEST - 1) * step;
    return this.#spot(this.#along(point), this.#across(point <= 12, depth));
  }

  /** A checker that has been borne off, which is seen from its edge. */
  get slab() {
    return this.#box(0, 0, 0.86 * this.#tray, this.#reach / 16.5);
  }

  /**
   * The middle of one of a row of things thrown into a side's half.
   * @param {boolean} isNear
   * @param {number} index
   * @param {number} count
   */
  thrown(isNear, index, count) {
    const isReversed = this.#isHomeLeft && !this.isUpright;
    const offset = (index - (count - 1) / 2) * Math.min(1.22 * this.die, 1.48 * this.#pitch);
    const middle = this.#end + (isNear ? 10 : 3) * this.#pitch;
    return this.#spot(middle + (isReversed ? -offset : offset), this.#breadth / 2);
  }

  /** @param {boolean | null} isNear whose it is, or null while it is in the middle */
  cube(isNear) {
    const across = isNear === null ? this.#breadth / 2 : this.#across(isNear, 0.4 * this.checker);
    return this.#spot(this.#along(BAR), across);
  }
}
