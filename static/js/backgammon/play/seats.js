// Each player's name, score, pips and clock, whether they are here, and what they say.

import { asTime, Clock } from "../../shared/clock.js";
import { announce, part, set, write } from "../../shared/elements.js";
import { pips, SIDES } from "../board/position.js";

/** @typedef {import("./contract.js").State} State */
/** @typedef {import("./contract.js").Side} Side */

const SPEECH_MS = 6000;
const SHORT_MS = 20_000;
const HOUR_MS = 3_600_000;

/**
 * @param {Side} side
 * @param {string} name
 */
const field = (side, name) =>
  /** @type {HTMLElement} */ (part(`seat-${side}`).querySelector(`.${name}`));

/** @param {number} left milliseconds, by post */
function timeLeft(left) {
  const hours = Math.round(left / HOUR_MS);
  if (hours >= 48) return `${Math.round(hours / 24)} days`;
  return hours >= 2 ? `${hours} hours` : `${Math.ceil(left / 60_000)} min`;
}

export class Seats {
  /** @type {State | null} */
  #state = null;
  /** Runs up to zero. */
  #clock = new Clock();
  #isWarned = false;
  #heard = ["", ""];
  #speechTimers = [0, 0];

  constructor() {
    setInterval(() => this.#tick(), 200);
  }

  /** @param {State} state as soon as it arrives, since the clocks do not wait for the board */
  hear(state) {
    if (state.version !== this.#state?.version)
      [this.#clock, this.#isWarned] = [new Clock(), false];
    this.#state = state;
    this.#clock.set(-(state.clock?.leftMs ?? 0), true);
    this.#tick();
    for (const side of SIDES) {
      const { isHere, says, name } = state.seats[side];
      const isShown = isHere !== null && side !== state.me;
      write(field(side, "presence"), isShown ? (isHere ? "here" : "away") : "");
      set(field(side, "presence"), { "data-here": isHere });
      if (!says || says.id === this.#heard[side]) continue;
      this.#heard[side] = says.id;
      this.#speak(side, says.text);
      announce(`${name} says: ${says.text}`);
    }
  }

  /**
   * @param {State} state
   * @param {import("../board/position.js").Checkers} checkers as they are drawn
   */
  show(state, checkers) {
    for (const side of SIDES) {
      write(field(side, "pips"), String(pips(checkers[side])));
      if (state.length) write(field(side, "score"), String(state.seats[side].score));
      set(part(`seat-${side}`), { "aria-current": state.waitingFor === side && "true" });
    }
  }

  /**
   * @param {Side} side
   * @param {string} text
   */
  #speak(side, text) {
    write(field(side, "speech"), text);
    clearTimeout(this.#speechTimers[side]);
    this.#speechTimers[side] = setTimeout(() => write(field(side, "speech"), ""), SPEECH_MS);
  }

  #tick() {
    if (!this.#state) return;
    const { clock, seats, me } = this.#state;
    const left = Math.max(0, -this.#clock.now);
    for (const side of SIDES) {
      const isRunning = clock?.side === side;
      const reserve = seats[side].reserveMs ?? 0;
      const free = isRunning ? Math.ceil((left - reserve) / 1000) : 0;
      let text = isRunning ? timeLeft(left) : "";
      if (clock?.isLive) text = asTime(999 + (isRunning ? Math.min(left, reserve) : reserve));
      write(field(side, "time"), text);
      write(field(side, "delay"), clock?.isLive && free > 0 ? `+${free}` : "");
      const isShort = isRunning && left < SHORT_MS;
      field(side, "time").classList.toggle("short", isShort);
      if (!isShort || side !== me || this.#isWarned) continue;
      this.#isWarned = true;
      announce(`You have ${Math.ceil(left / 1000)} seconds left.`);
    }
  }
}
