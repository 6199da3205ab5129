// The thirty checkers. Each is one element, which the stylesheet slides to wherever it is put.

import { html, set } from "../../shared/elements.js";
import { TALLEST, TALLEST_ON_BAR } from "./layout.js";
import { BAR, OFF, PLACES, SIDES } from "./position.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./position.js").Side} Side */

/**
 * @param {HTMLElement} element
 * @param {import("./layout.js").Spot} spot its middle
 * @param {number} milliseconds that it takes to get there
 */
export function put(element, { x, y }, milliseconds = 0) {
  element.style.setProperty("--pace", `${milliseconds}ms`);
  element.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
}

export class Pieces {
  element = html("div", { class: "pieces" });
  /** @type {HTMLElement[][][]} by side and place, lowest first */
  #stacks = SIDES.map(() => PLACES.map(() => []));
  /** @type {Set<HTMLElement[]>} the stacks that have not changed since they were drawn */
  #drawn = new Set();
  /** Whatever moved last lies on top. */
  #lastLevel = 0;

  /**
   * @param {Side} side
   * @param {number} place
   */
  stack(side, place) {
    return this.#stacks[side][place];
  }

  /** @param {HTMLElement} piece */
  raise(piece) {
    piece.style.zIndex = String(++this.#lastLevel);
  }

  /**
   * Takes checkers from the places that have too many to those that have too few.
   * @param {import("./position.js").Checkers} checkers
   */
  restack(checkers) {
    for (const side of SIDES) {
      const stacks = this.#stacks[side];
      for (const [place, stack] of stacks.entries()) {
        if (stack.length !== checkers[side][place]) this.#drawn.delete(stack);
      }
      const spare = stacks.flatMap((stack, place) => stack.splice(checkers[side][place]));
      for (const [place, stack] of stacks.entries()) {
        while (stack.length < checkers[side][place]) {
          const piece =
            spare.shift() ?? this.element.appendChild(html("div", { class: "checker" }));
          this.raise(piece);
          stack.push(piece);
        }
      }
      for (const piece of spare) piece.remove();
    }
  }

  /** Has the next `draw` place every checker, and not only those of the stacks that changed. */
  unsettle() {
    this.#drawn.clear();
  }

  /**
   * @param {Layout} layout
   * @param {Side} near
   * @param {number} milliseconds
   * @param {HTMLElement} [carried] is left where it is
   */
  draw(layout, near, milliseconds, carried) {
    for (const side of SIDES) {
      for (const [place, stack] of this.#stacks[side].entries()) {
        if (this.#drawn.has(stack)) continue;
        this.#drawn.add(stack);
        const tallest = place === BAR ? TALLEST_ON_BAR : TALLEST;
        for (const [height, piece] of stack.entries()) {
          const isCounted = place !== OFF && height >= tallest && height === stack.length - 1;
          set(piece, { "data-count": isCounted ? stack.length : "" });
          piece.classList.toggle("far", side !== near);
          piece.classList.toggle("off", place === OFF);
          piece.classList.toggle("buried", place !== OFF && height >= tallest);
          if (piece === carried) continue;
          put(piece, layout.seat(side === near, place, height), milliseconds);
        }
      }
    }
  }
}
