// Traffic: slide the cars and lorries until car A can drive out.

import { animate, set } from "../../shared/elements.js";
import { ARROWS, Grid } from "./grid.js";
import { playback } from "./traffic/playback.js";
import { cellAlong, extended, nameOf, Road } from "./traffic/road.js";
import * as scenery from "./traffic/scenery.js";

/** @typedef {import("./traffic/road.js").Move} Move */
/** @typedef {import("./traffic/road.js").Vehicle} Vehicle */

// Slow enough to watch, for a move that the player did not make.
const SHOWN_MS = 400;
const SNAP_MS = 110;

/** @type {import("../play/contract.js").Draw<{ grid: string[] }, Move[], Move[]>} */
export function draw(root, { grid: start }, shell) {
  let road = new Road(start);
  /** @type {Move[]} */
  let route = [];
  /** The letter of the vehicle that the arrows slide, if any. */
  let picked = "";
  /** The letter of the one that a hint has just moved. */
  let hinted = "";
  const exit = road.vehicles.A.row;
  const drawn = Object.fromEntries(
    Object.values(road.vehicles).map((each) => [each.letter, scenery.vehicle(each)]),
  );

  const grid = new Grid(root, shell, {
    size: road.size,
    label: `Traffic. Car A leaves on the right of row ${exit + 1}.`,
    margins: [0.2, 0.55, 0.2, 0.2],
    takesTwoThumbs: true,
    describe(cell) {
      const vehicle = road.vehicleAt(cell);
      if (!vehicle) return "empty";
      const lies = vehicle.isAcross ? "across" : "up and down";
      return `${nameOf(vehicle)}, ${vehicle.letter === picked ? "picked up, " : ""}${lies}`;
    },
    press(cell, left, top) {
      pick("");
      const vehicle = road.vehicleAt(cell);
      if (!vehicle) return null;
      const { letter, isAcross } = vehicle;
      let distance = 0;
      return {
        move(x, y) {
          distance = road.allowed([letter, isAcross ? x - left : y - top]);
          place(road.vehicles[letter], distance, 0);
        },
        end: () => slide([letter, Math.round(distance)]),
        cancel: () => park(SNAP_MS),
      };
    },
  });
  grid.picture.append(...scenery.carPark(road.size, exit), ...Object.values(drawn));

  /** @type {(vehicle: Vehicle, ahead: number, duration: number) => Promise<void>} */
  async function place(vehicle, ahead, duration) {
    const element = drawn[vehicle.letter];
    const [y, x] = cellAlong(vehicle, ahead);
    const from = getComputedStyle(element).translate;
    const before = element.style.translate;
    element.style.translate = `${x}px ${y}px`;
    if (element.style.translate === before) return;
    for (const running of element.getAnimations()) running.cancel();
    const glide = { translate: [from, element.style.translate] };
    if (duration) await animate(element, glide, { duration, easing: "ease-out" });
  }

  /** @param {number} duration */
  const park = (duration) =>
    Promise.all(Object.values(road.vehicles).map((each) => place(each, 0, duration)));

  /** @param {Move} move */
  function slide([letter, wanted]) {
    const distance = road.allowed([letter, wanted]);
    if (distance) shell.keep(extended(start, route, [letter, distance]));
    park(SNAP_MS);
    return distance;
  }

  /** @param {string} letter */
  function pick(letter) {
    picked = letter;
    for (const [each, element] of Object.entries(drawn)) {
      const halo = each === hinted ? "#ffc02e" : "transparent";
      set(element, { color: each === picked ? "#fff" : halo });
    }
    // The cursor's ink. It must show on tarmac, and a halo takes its place.
    grid.element.style.setProperty("--ink", picked ? "transparent" : "#fff");
  }

  /** @param {boolean} isMove */
  async function driveOut(isMove) {
    const away = { transform: ["none", "translateX(3.2px)"], opacity: [1, 1, 1, 0] };
    drawn.A.before(scenery.tyreMarks(road.size, exit));
    set(drawn.A, { opacity: 0 });
    if (isMove) await animate(drawn.A, away, { duration: 650, easing: "ease-in" });
  }

  /** @param {Move[]} solution */
  function showSolution(solution) {
    const moves = solution.map((move) => road.describe(move));
    const slider = playback(moves, (made) => {
      road = new Road(start, solution.slice(0, made));
      park(SHOWN_MS);
    });
    root.querySelector(".playback")?.remove();
    root.append(slider);
  }

  return {
    async show({ progress, lights, solution, isSolved }, isMove) {
      route = progress;
      road = new Road(start, route);
      hinted = (lights && road.vehicleAt(lights[0])?.letter) ?? "";
      pick(solution ? "" : picked);
      const parked = park(isMove ? (lights ? SHOWN_MS : SNAP_MS) : 0);
      if (solution && !isSolved) return showSolution(solution);
      await parked;
      if (isSolved) await driveOut(isMove);
    },

    key(event) {
      const [named, step] = [road.vehicles[event.key.toUpperCase()], ARROWS[event.key]];
      const along = picked && step?.[road.vehicles[picked].isAcross ? 1 : 0];
      if (named) pick(named.letter);
      else if ([" ", "Enter"].includes(event.key)) {
        pick(picked ? "" : (road.vehicleAt(grid.cursor)?.letter ?? ""));
      } else if (!along) {
        if (step) pick("");
        return grid.arrow(event);
      } else if (!slide([picked, along])) {
        shell.announce("Blocked.");
        return true;
      }
      grid.moveCursor(picked ? cellAlong(road.vehicles[picked], 0) : grid.cursor);
      return true;
    },
  };
}
