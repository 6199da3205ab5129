// One attempt in the page: joins a puzzle's drawing to the server.

import { confetti } from "../../shared/confetti.js";
import { announce, part } from "../../shared/elements.js";
import { watch } from "../../shared/nudges.js";
import { Outbox } from "./outbox.js";
import { ask } from "./requests.js";
import { say, sayTrouble, showFinish, showState } from "./screen.js";

/** @typedef {import("./requests.js").State} State */
/** @typedef {import("./outbox.js").Move} Move */

const POLL_MS = 15_000;
const REST_MS = 1500;

export class Game {
  #state;
  #outbox;
  #drawing;
  #isTimed = part("puzzle").hasAttribute("data-timed");
  /** What is on the screen. In a timed puzzle it runs ahead of the server. */
  #progress;
  /** @type {any[]} */
  #undoable = [];
  /** @type {(isTaken: boolean) => void} */
  #answerSend = () => {};

  /**
   * @param {State} state
   * @param {import("./contract.js").Draw<any, any, any>} draw
   */
  constructor(state, draw) {
    this.#state = state;
    const outbox = new Outbox(state.version, {
      key: state.topic,
      store: localStorage,
      post: (move) => ask(state.moves, move),
      hear: (move, reply) => this.#hear(move, reply),
      drop: ({ action }, trouble) => {
        sayTrouble("");
        say(`${trouble} A ${action} needs the site, so try it again in a moment.`);
      },
    });
    this.#outbox = outbox;
    const unsent = outbox.moves.findLast((move) => this.#isKept(move));
    this.#progress = unsent && !state.isOver ? unsent.play : state.position.progress;
    if (unsent) this.#forgetHint();
    showState(state);
    // Drawn as playable even if it is paused, or a guess is waiting.
    let isPlayable = () => !state.isOver;
    this.#drawing = draw(part("puzzle"), state.position.clues, {
      isPlayable: () => isPlayable(),
      send: (play) => this.#send(play),
      keep: (progress) => this.keep(progress),
      say,
      announce,
      get draft() {
        return outbox.draft;
      },
      set draft(draft) {
        outbox.draft = draft;
      },
    });
    isPlayable = () => this.isPlayable;
    this.#show(false);
    outbox.send();
    if (state.isOver) return;
    watch({
      topics: [state.topic],
      pollMs: POLL_MS,
      restMs: REST_MS,
      refresh: (version) => this.#fetch(version),
    });
  }

  get isPlayable() {
    const isWaiting = this.#outbox.moves.some((move) => !this.#isKept(move));
    return !(this.#state.isOver || this.#state.isPaused || isWaiting);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return !this.#state.isOver && !this.#state.isPaused && Boolean(this.#drawing.key?.(event));
  }

  /**
   * @param {string} action hint, give-up, pause or resume
   * @param {string} [play] for a hint, the cost that the player was told
   */
  act(action, play) {
    const isAsked = this.#outbox.moves.some((move) => move.action === action);
    if (!isAsked && !this.#state.isOver) this.#outbox.add({ action, play });
  }

  /** @param {any} progress */
  keep(progress) {
    if (!this.isPlayable || JSON.stringify(progress) === JSON.stringify(this.#progress)) return;
    this.#undoable.push(this.#progress);
    this.#change(progress);
  }

  undo() {
    if (this.isPlayable && this.#undoable.length) this.#change(this.#undoable.pop());
  }

  restart() {
    this.keep(this.#state.start);
  }

  /** @param {any} progress */
  #change(progress) {
    this.#progress = progress;
    this.#forgetHint();
    this.#outbox.add({ action: "play", play: progress }, true);
    this.#show(true);
  }

  #forgetHint() {
    this.#state.position.lights = null;
    this.#state.hint = "";
  }

  /**
   * @param {any} play
   * @returns {Promise<boolean>}
   */
  #send(play) {
    if (!this.isPlayable) return Promise.resolve(false);
    this.#outbox.add({ action: "play", play });
    return new Promise((resolve) => {
      this.#answerSend = resolve;
    });
  }

  /** @param {Move} move whether it is already on the screen, and only needs saving */
  #isKept(move) {
    return this.#isTimed && move.action === "play";
  }

  /**
   * @param {Move} move
   * @param {import("./requests.js").Reply} reply
   */
  #hear(move, { state, refusal, trouble }) {
    sayTrouble(trouble ? `${trouble} Nothing is lost, and this page will keep trying.` : "");
    if (trouble) return;
    const isTaken = Boolean(state && !refusal);
    if (state && isTaken && this.#isKept(move) && !state.isOver) {
      this.#state = state;
      return;
    }
    if (isTaken && move.action === "play") this.#outbox.draft = null;
    if (state) this.#take(state, isTaken && !["pause", "resume"].includes(move.action));
    else if (this.#isKept(move) && !this.#outbox.moves.length) this.#take(this.#state, false);
    const mayUndo = state && !state.isOver && this.#isKept(move);
    if (refusal) say(mayUndo ? `${refusal} Undo brings back what you had here.` : refusal);
    if (move.action === "play") this.#answerSend(isTaken);
  }

  /**
   * Catches up with another tab or phone, and with the clock after a sleep.
   * @param {number} version
   */
  async #fetch(version) {
    const isKnown = this.#state.isOver || version <= this.#outbox.version;
    if (isKnown || this.#outbox.moves.length) return true;
    const { state } = await ask(this.#state.moves);
    if (!state || this.#outbox.moves.length) return Boolean(state);
    if (state.version > this.#outbox.version) {
      this.#outbox.version = state.version;
      this.#take(state, false);
    } else if (state.version === this.#outbox.version) showState(state);
    return true;
  }

  /**
   * @param {State} state
   * @param {boolean} isMove
   */
  #take(state, isMove) {
    const hasChanged = JSON.stringify(state.position.progress) !== JSON.stringify(this.#progress);
    if (hasChanged && this.#isTimed) this.#undoable.push(this.#progress);
    this.#state = state;
    this.#progress = state.position.progress;
    showState(state);
    this.#show(isMove);
  }

  /** @param {boolean} isMove */
  async #show(isMove) {
    const state = this.#state;
    const undo = document.getElementById("undo");
    undo?.toggleAttribute("disabled", !this.#undoable.length);
    say("");
    const shown = this.#drawing.show({ ...state.position, progress: this.#progress }, isMove);
    if (state.hint && !state.isOver) say(state.hint);
    if (!state.isOver || !part("finish").hidden) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    await shown;
    this.#outbox.draft = null;
    showFinish(state);
    if (isMove) part("finish").focus({ preventScroll: true });
    if (isMove && state.position.isSolved) confetti();
  }
}
