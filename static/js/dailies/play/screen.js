// The parts of the page round the board.

import { asTime, Clock } from "../../shared/clock.js";
import { announce, part, set, write } from "../../shared/elements.js";
import { closingWords } from "./closing.js";

/** @typedef {import("./requests.js").State} State */

const CLOSING = "A daily finished after its day has closed is a catch-up, and earns no points.";

const clock = new Clock();
// Runs up to zero as the day closes. Null outside the daily.
/** @type {Clock | null} */
let closing = null;
let [words, trouble] = ["", ""];

function drawSaid() {
  write(part("said"), trouble || words);
  part("said").classList.toggle("trouble", Boolean(trouble));
}

/** @param {string} text */
export function say(text) {
  words = text;
  drawSaid();
}

/** @param {string} text shown over anything else, until it is cleared */
export function sayTrouble(text) {
  trouble = text;
  drawSaid();
}

/** @param {number | null} milliseconds */
export function closesIn(milliseconds) {
  closing = milliseconds === null ? null : (closing ?? new Clock());
  closing?.set(-Number(milliseconds), true);
  tick();
}

/** @param {State} state */
export function showState(state) {
  const isPlaying = !state.isOver && !state.isPaused;
  const hints = state.hints ? ` · ${state.hints} ${state.hints > 1 ? "hints" : "hint"}` : "";
  clock.set(state.milliseconds, isPlaying);
  part("game-title").textContent = state.title + hints;
  part("before-start").hidden = true;
  part("puzzle").hidden = state.isPaused;
  part("paused").hidden = !state.isPaused;
  part("tools").hidden = state.isPaused;
  part("tools").inert = state.isOver;
  if (!state.isOver) part("puzzle").toggleAttribute("data-playing", isPlaying);
  closesIn(state.closesIn);
}

/** @param {State} state */
export function showFinish(state) {
  part("puzzle").removeAttribute("data-playing");
  part("tools").hidden = true;
  part("finish").innerHTML = state.finish;
  part("finish").hidden = false;
}

function tick() {
  const face = document.getElementById("clock");
  if (face && part("before-start").hidden) write(face, asTime(clock.now));
  const warning = closing ? closingWords(-closing.now) : "";
  if (warning && part("closing").hidden) {
    // What is on the screen may be a hint that was paid for.
    if (words) announce(CLOSING);
    else say(CLOSING);
  }
  write(part("closing"), warning);
  set(part("closing"), { hidden: !warning });
}

setInterval(tick, 250);
