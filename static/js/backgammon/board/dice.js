// The dice and the doubling cube.

import { animate, html, svg, write } from "../../shared/elements.js";
import { put } from "./pieces.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./position.js").Side} Side */

/**
 * @typedef {object} Throw
 * @property {Side | null} side null for the opening throw, which is side 0's die and side 1's
 * @property {number[]} dice
 * @property {boolean[]} [spent] which of them have been played, or cannot be
 */

/** @typedef {{ value: number, owner: Side | null, offeredTo?: Side }} Cube */

/** Each face's pips, as cells of a three-by-three grid. */
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const TUMBLE_MS = 380;
const CUBE_MS = 350;

/** @param {number} value */
function face(value) {
  const pips = FACES[value - 1].map((cell) =>
    svg("circle", { cx: 27 + 23 * (cell % 3), cy: 27 + 23 * Math.floor(cell / 3), r: 9 }),
  );
  return svg("svg", { viewBox: "0 0 100 100" }, ...pips);
}

export class Dice {
  #dice = [0, 1, 2, 3].map(() => html("div", { class: "die", hidden: true }));
  #cube = html("div", { class: "cube", hidden: true });
  element = html("div", { class: "thrown" }, this.#cube, ...this.#dice);

  /**
   * @param {Layout} layout
   * @param {Side} near
   * @param {Throw | null} thrown
   */
  draw(layout, near, thrown) {
    for (const [index, die] of this.#dice.entries()) {
      const value = thrown?.dice[index];
      die.hidden = !value;
      if (!value) continue;
      const isNear = (thrown.side ?? index) === near;
      const [order, count] = thrown.side === null ? [0, 1] : [index, thrown.dice.length];
      if (die.dataset.value !== String(value)) die.replaceChildren(face(value));
      die.dataset.value = String(value);
      die.classList.toggle("far", !isNear);
      die.classList.toggle("spent", Boolean(thrown.spent?.[index]));
      put(die, layout.thrown(isNear, order, count));
    }
  }

  /**
   * @param {Layout} layout
   * @param {Side} near
   * @param {Cube | null} cube
   * @param {boolean} isSliding
   */
  drawCube(layout, near, cube, isSliding) {
    this.#cube.hidden = !cube;
    if (!cube) return;
    const { value, owner, offeredTo } = cube;
    const home = layout.cube(owner === null ? null : owner === near);
    const spot = offeredTo === undefined ? home : layout.thrown(offeredTo === near, 0, 1);
    write(this.#cube, String(value));
    this.#cube.classList.toggle("offered", offeredTo !== undefined);
    put(this.#cube, spot, isSliding ? CUBE_MS : 0);
  }

  async tumble() {
    const throws = this.#dice.map((die, index) => {
      const turn = index % 2 ? 260 : -320;
      const transform = [`translateY(-70%) rotate(${turn}deg) scale(1.45)`, "none"];
      return animate(
        die,
        { transform, opacity: [0, 1, 1, 1] },
        { duration: TUMBLE_MS, easing: "ease-out" },
      );
    });
    await Promise.all(throws);
  }
}
