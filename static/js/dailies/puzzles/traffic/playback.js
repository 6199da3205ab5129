// A slider that goes through the moves of a solution. It runs once by itself, unless it is touched.

import { html, prefersLessMotion } from "../../../shared/elements.js";

const MOVE_MS = 800;

/**
 * @param {string[]} moves each in words
 * @param {(made: number) => void} show draws the position after so many moves
 */
export function playback(moves, show) {
  const slider = html("input", { type: "range", max: moves.length, value: 0 });
  const caption = html("span", { "aria-hidden": "true" });
  const name = html("span", { class: "sr-only" }, "The shortest route");

  function update() {
    const made = slider.valueAsNumber;
    const words = made ? `${made} of ${moves.length}: ${moves[made - 1]}` : "The shortest route";
    caption.textContent = slider.ariaValueText = words;
    show(made);
  }

  const timer = setInterval(() => {
    const isStill = prefersLessMotion();
    if (isStill || slider.valueAsNumber === moves.length) return clearInterval(timer);
    slider.stepUp();
    update();
  }, MOVE_MS);
  for (const touch of ["pointerdown", "focus"]) {
    slider.addEventListener(touch, () => clearInterval(timer));
  }
  slider.addEventListener("input", update);
  update();
  return html("label", { class: "playback" }, name, slider, caption);
}
