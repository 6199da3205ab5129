// Where Traffic's vehicles are after a route, and how far they can slide.

/** @typedef {import("../grid.js").Cell} Cell */
/** @typedef {[letter: string, distance: number]} Move */
/** @typedef {{ letter: string, row: number, column: number, length: number, isAcross: boolean }} Vehicle */

// The server's limit. No board has more positions, so a route without loops is always shorter.
export const MOST_MOVES = 2000;

/** @param {Vehicle} vehicle */
export const nameOf = ({ letter, length }) => `${length === 2 ? "car" : "lorry"} ${letter}`;

/**
 * @param {Vehicle} vehicle
 * @param {number} steps from its left or top end
 * @returns {Cell}
 */
export const cellAlong = ({ row, column, isAcross }, steps) =>
  isAcross ? [row, column + steps] : [row + steps, column];

export class Road {
  /** @type {Record<string, Vehicle>} */
  vehicles = {};

  /**
   * @param {string[]} grid
   * @param {Move[]} route
   */
  constructor(grid, route = []) {
    this.size = grid.length;
    for (const [index, letter] of [...grid.join("")].entries()) {
      if (letter === ".") continue;
      const [row, column] = [Math.floor(index / this.size), index % this.size];
      const isAcross = grid[row][column + 1] === letter;
      this.vehicles[letter] ??= { letter, row, column, length: 0, isAcross };
      this.vehicles[letter].length++;
    }
    for (const move of route) this.slide(move);
  }

  /** @param {Move} move */
  slide([letter, distance]) {
    const vehicle = this.vehicles[letter];
    [vehicle.row, vehicle.column] = cellAlong(vehicle, distance);
  }

  /** @param {Cell} cell */
  vehicleAt([y, x]) {
    return Object.values(this.vehicles).find((vehicle) => {
      const [bottom, right] = cellAlong(vehicle, vehicle.length - 1);
      return y >= vehicle.row && y <= bottom && x >= vehicle.column && x <= right;
    });
  }

  /**
   * The distance, or as much of it as there is room for.
   * @param {Move} move
   */
  allowed([letter, distance]) {
    const vehicle = this.vehicles[letter];
    const isFree = (/** @type {number} */ steps) => {
      const cell = cellAlong(vehicle, steps);
      return cell.every((at) => at >= 0 && at < this.size) && !this.vehicleAt(cell);
    };
    let [back, forward] = [0, 0];
    while (isFree(back - 1)) back--;
    while (isFree(vehicle.length + forward)) forward++;
    return Math.max(back, Math.min(forward, distance));
  }

  /** @param {Move} move */
  describe([letter, distance]) {
    const vehicle = this.vehicles[letter];
    const [back, forward] = vehicle.isAcross ? ["left", "right"] : ["up", "down"];
    return `${nameOf(vehicle)} ${distance > 0 ? forward : back} ${Math.abs(distance)}`;
  }
}

/**
 * The route with one more slide. Sliding the same vehicle again is the same move.
 * @param {string[]} grid
 * @param {Move[]} route
 * @param {Move} move
 */
export function extended(grid, route, [letter, distance]) {
  const moves = route.length < MOST_MOVES ? [...route] : withoutLoops(grid, route);
  const earlier = moves.at(-1)?.[0] === letter ? Number(moves.pop()?.[1]) : 0;
  if (earlier + distance) moves.push([letter, earlier + distance]);
  return moves;
}

/**
 * @param {string[]} grid
 * @param {Move[]} route
 */
function withoutLoops(grid, route) {
  const road = new Road(grid);
  const visited = [JSON.stringify(road)];
  /** @type {Move[]} */
  const kept = [];
  for (const move of route) {
    road.slide(move);
    kept.push(move);
    const position = JSON.stringify(road);
    visited.push(position);
    kept.length = visited.indexOf(position);
    visited.length = kept.length + 1;
  }
  return kept;
}
