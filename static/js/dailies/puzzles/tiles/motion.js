// How tiles and pegs move.

import { animate } from "../../../shared/elements.js";

/** @param {Element} tile */
export const pop = (tile) => animate(tile, { scale: [0.85, 1.1, 1] }, { duration: 130 });

/**
 * Turns tiles over one by one. A row takes about a second, however long it is.
 * @param {Element[]} tiles
 * @param {(place: number) => void} change called while that tile is edge on
 */
export async function flip(tiles, change) {
  const flips = tiles.map(async (tile, place) => {
    const delay = (place * 1000) / tiles.length;
    await animate(tile, { rotate: ["x 0deg", "x 90deg"] }, { duration: 170, delay });
    change(place);
    await animate(tile, { rotate: ["x 90deg", "x 0deg"] }, { duration: 170 });
  });
  await Promise.all(flips);
}

/**
 * @param {Element[]} tiles
 * @param {number} span milliseconds from the first tile's leap to the last's
 */
export async function bounce(tiles, span = 400) {
  const leap = { translate: ["0 0", "0 -38%", "0 6%", "0 -12%", "0 0"], easing: "ease-out" };
  const leaps = tiles.map((tile, place) =>
    animate(tile, leap, { duration: 600, delay: (place * span) / tiles.length }),
  );
  await Promise.all(leaps);
}

/**
 * Glides a tile to its own place.
 * @param {HTMLElement} tile
 * @param {DOMRect} from where it seemed to be
 */
export function slide(tile, from) {
  tile.style.translate = "";
  for (const running of tile.getAnimations()) if (running.id === "slide") running.cancel();
  const to = tile.getBoundingClientRect();
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  const glide = { translate: [`${x}px ${y}px`, "0 0"], zIndex: [2, 2] };
  return animate(tile, glide, { id: "slide", duration: 220, easing: "ease-out" });
}
