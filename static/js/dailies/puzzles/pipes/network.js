// Where the water goes in Pipes, and which rules are broken. Tiles are numbered row by row.

/** A tile is the sum of its arms. */
export const SIDES = [
  { arm: 1, opposite: 4, x: 0, y: -1, name: "up" },
  { arm: 2, opposite: 8, x: 1, y: 0, name: "right" },
  { arm: 4, opposite: 1, x: 0, y: 1, name: "down" },
  { arm: 8, opposite: 2, x: -1, y: 0, name: "left" },
];

/** @typedef {typeof SIDES[number]} Side */
/** @typedef {{ distance: number, inlet: number }} Flow the inlet is an arm, or 0 at the spring */

/** @param {number} tile */
export const armsOf = (tile) => SIDES.filter(({ arm }) => tile & arm);

/** @type {(tile: number, turns: number) => number} */
export const turned = (tile, turns) => ((tile << turns) | (tile >> (4 - turns))) & 0b1111;

export class Network {
  /** Each tile's arms that meet a neighbour's. */
  #joins;

  /** @param {string[]} grid */
  constructor(grid) {
    this.size = grid.length;
    this.tiles = [...grid.join("")].map((digit) => Number.parseInt(digit, 16));
    this.spring = Math.floor(this.tiles.length / 2);
    this.#joins = this.tiles.map((_, at) => this.#joinsOf(at));
    /** @type {Map<number, Flow>} */
    this.water = new Map([[this.spring, { distance: 0, inlet: 0 }]]);
    for (const [at, { distance }] of this.water) {
      for (const { side, to } of this.#joins[at]) {
        if (!this.water.has(to))
          this.water.set(to, { distance: distance + 1, inlet: side.opposite });
      }
    }
  }

  /** @param {number} at */
  openEnds(at) {
    const joined = this.#joins[at].map(({ side }) => side);
    return armsOf(this.tiles[at]).filter((side) => !joined.includes(side));
  }

  /**
   * @param {Set<number>} locks
   * @returns {{ tiles: number[], words: string } | null}
   */
  fault(locks) {
    const all = [...this.tiles.keys()];
    const dry = all.filter((at) => !this.water.has(at));
    const looped = this.#looped();
    if (looped.length) {
      const looksDone = all.every((at) => !this.openEnds(at).length);
      const more = looksDone ? `, and ${dry.length} are cut off from the water` : "";
      return { tiles: looped, words: `These pipes make a loop${more}.` };
    }
    const stuck = [...locks].filter((at) =>
      this.openEnds(at).some((side) => {
        const neighbour = this.#beside(at, side);
        return neighbour === null || locks.has(neighbour);
      }),
    );
    return stuck.length
      ? { tiles: stuck, words: "A locked pipe has an end that cannot join." }
      : null;
  }

  /** What is left when dead ends are trimmed away, again and again. */
  #looped() {
    const left = new Set(this.tiles.keys());
    for (let before = 0; before !== left.size; ) {
      before = left.size;
      for (const at of left) {
        if (this.#joins[at].filter(({ to }) => left.has(to)).length < 2) left.delete(at);
      }
    }
    return [...left];
  }

  /** @type {(at: number, side: Side) => number | null} */
  #beside(at, { x, y }) {
    const [row, column] = [Math.floor(at / this.size) + y, (at % this.size) + x];
    const isInside = Math.min(row, column) >= 0 && Math.max(row, column) < this.size;
    return isInside ? row * this.size + column : null;
  }

  /** @param {number} at */
  #joinsOf(at) {
    return armsOf(this.tiles[at]).flatMap((side) => {
      const to = this.#beside(at, side);
      return to !== null && this.tiles[to] & side.opposite ? [{ side, to }] : [];
    });
  }
}
