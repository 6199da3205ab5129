// One game in the page: joins the board to the referee.

import { confetti } from "../../shared/confetti.js";
import { announce, part } from "../../shared/elements.js";
import { ask } from "../../shared/requests.js";
import { Board } from "../board/board.js";
import { actOut, pause } from "./acting.js";
import { Connection } from "./connection.js";
import { fillDialogs } from "./dialogs.js";
import { Mover } from "./mover.js";
import * as screen from "./screen.js";
import { Seats } from "./seats.js";
import { settings } from "./settings.js";
import { Turn } from "./turn.js";
import { keepUnsent, unsentMove } from "./unsent.js";
import { arrival, lastPlay, progressOf, restingPlaces, unseenEvents, viewOf } from "./views.js";

/** @typedef {import("./contract.js").State} State */
/** @typedef {import("./contract.js").Action} Action */
/** @typedef {Omit<import("./contract.js").Request, "version" | "action">} Details */

export class Game {
  /** The newest state. The board is behind it while it acts out what has happened. */
  state;
  #shown;
  #progress;
  #seats = new Seats();
  /** @type {Turn | null} */
  #turn = null;
  #isActing = false;
  #isSending = false;
  /** What an earlier page could not send. It goes as soon as the board has been drawn. */
  #unsent;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.#shown = state;
    this.#progress = arrival(state);
    this.#unsent = unsentMove(state);
    this.board = new Board(part("board"), { bottom: state.me ?? 0, ...settings });
    this.connection = new Connection(
      state.version,
      (request) => ask(state.urls.moves, request),
      (reply) => this.#hear(reply),
    );
    this.mover = new Mover(this);
    const view = viewOf(state, null);
    const isBehind = unseenEvents(this.#progress, state).length > 0;
    this.board.show(isBehind ? { ...view, checkers: this.#progress.checkers, dice: null } : view);
    this.#seats.hear(state);
    fillDialogs(state);
    this.#draw(false);
    this.#catchUp(isBehind);
  }

  get isBusy() {
    return this.#isActing || this.#isSending;
  }

  /** The player's turn, while they may move its checkers. */
  get turn() {
    return this.isBusy ? null : this.#turn;
  }

  /** @param {Action} action */
  may(action) {
    return this.state.actions.includes(action);
  }

  /**
   * Sends something that leaves the version alone.
   * @param {Action} action
   * @param {Details} details
   */
  async tell(action, details = {}) {
    if (!this.may(action)) return;
    const reply = await this.connection.send({ version: this.state.version, action, ...details });
    if (reply.refusal && !["show", "here"].includes(action)) screen.refuse(reply.refusal);
  }

  /**
   * @param {Action} action
   * @param {Details} details
   */
  async move(action, details = {}) {
    if (!this.may(action) || (this.isBusy && action !== "leave")) return;
    this.#isSending = true;
    screen.refuse("");
    this.#draw(false);
    const request = { version: this.state.version, action, ...details };
    keepUnsent(this.state, request);
    const { state, refusal } = await this.connection.send(request);
    keepUnsent(this.state, null);
    this.#isSending = false;
    // Either player may start a game, and it is no fault to be second.
    if (refusal && !(state && ["roll", "next"].includes(action))) screen.refuse(refusal);
    if (!this.#isActing) this.#draw(true);
    if (!state) return;
    this.playByItself();
    if (refusal || state.finish || !state.urls.next || !settings.goesOn) return;
    await pause(2);
    this.goOn();
  }

  confirm() {
    if (!this.turn?.isWhole) return;
    this.move("play", { moves: this.turn.made.map(({ start, die }) => ({ start, die })) });
  }

  goOn() {
    if (this.state.urls.next) location.assign(this.state.urls.next);
  }

  /** Call it after changing the turn. */
  redraw() {
    screen.refuse("");
    this.#drawBoardAndButtons(true);
    // A frame later, as drawing them would keep the checker waiting.
    requestAnimationFrame(() => setTimeout(() => this.#drawWordsAndGlow()));
  }

  /** Rolls, or makes a play, if there is nothing to decide and the settings allow. */
  async playByItself() {
    const { state, turn } = this;
    if (this.isBusy) return;
    if (settings.rolls && state.phase === "roll" && !this.may("double")) return this.move("roll");
    if (!turn || turn.made.length || !state.automatic || !settings[state.automatic.kind]) return;
    this.#isActing = true;
    this.#draw(false);
    await pause(state.automatic.moves.length ? 1.5 : 2);
    await this.board.slide(state.me ?? 0, state.automatic.moves);
    turn.follow(state.automatic.moves);
    this.#isActing = false;
    this.#draw(true);
    if (this.state.version === state.version) this.confirm();
    else this.#catchUp(false);
  }

  /** @param {import("./connection.js").Reply} reply */
  #hear({ state, trouble }) {
    screen.sayTrouble(trouble);
    if (!state) return;
    const isNews = state.version !== this.state.version;
    const { hint } = state;
    if (hint?.isReady && !this.state.hint?.isReady) announce(hint.text);
    this.state = state;
    this.#seats.hear(state);
    fillDialogs(state);
    if (this.#isActing) return;
    if (isNews) return void this.#catchUp(false);
    this.#shown = state;
    this.#draw(true);
  }

  /** @param {boolean} waitsFirst so that somebody who has just arrived sees it from the start */
  async #catchUp(waitsFirst) {
    const wasOver = Boolean(this.#shown.finish);
    const told = [];
    this.#isActing = true;
    this.#draw(false);
    if (waitsFirst) await pause();
    do {
      const { state } = this;
      told.push(...unseenEvents(this.#progress, state));
      await actOut(this.board, this.#progress, state);
      if (state.finish && !wasOver) await pause();
      this.#shown = state;
      this.#progress = progressOf(state, []);
    } while (this.#shown.version !== this.state.version);
    const { state } = this;
    this.#shown = state;
    const unsent = this.#unsent?.version === state.version ? this.#unsent : null;
    this.#unsent = null;
    this.#turn = state.steps && state.dice && new Turn(state.steps, state.dice);
    this.#turn?.follow(unsent?.moves ?? state.shown);
    this.#isActing = false;
    this.#draw(true);
    screen.showEvents(state);
    screen.announceNews(state, told);
    if (state.finish && !wasOver && state.winner === state.me && state.me !== null) confetti();
    if (unsent) this.move(unsent.action, unsent);
    else this.playByItself();
  }

  /** @param {boolean} withBoard false leaves the checkers to whatever is moving them */
  #draw(withBoard) {
    this.#drawBoardAndButtons(withBoard);
    this.#drawWordsAndGlow();
  }

  /** @param {boolean} withBoard */
  #drawBoardAndButtons(withBoard) {
    const [state, turn] = [this.#shown, this.#turn];
    if (withBoard) {
      this.#progress = progressOf(state, turn?.made ?? state.shown);
      this.board.glide(viewOf(state, turn));
    }
    const play = lastPlay(state);
    const isTraced = withBoard && play && play.side !== state.me && !state.shown.length;
    this.board.mark("moved", play?.side ?? 0, isTraced ? restingPlaces(play.moves ?? []) : []);
    screen.showButtons(state, turn, this.isBusy);
    screen.showFinish(state);
    this.mover.show(state);
  }

  #drawWordsAndGlow() {
    this.#seats.show(this.#shown, this.board.view.checkers);
    screen.showWords(this.#shown, this.turn);
    this.board.mark("movable", this.#shown.me ?? 0, this.turn?.starts ?? []);
  }
}
