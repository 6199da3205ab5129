// What the player's gestures do to their turn, and the hint that is drawn over it.

import { announce } from "../../shared/elements.js";
import { ask } from "../../shared/requests.js";
import { OFF, placeName } from "../board/position.js";
import { Places } from "./places.js";
import { refuse, showHint } from "./screen.js";

/** @typedef {import("./turn.js").Route} Route */
/** @typedef {import("./contract.js").Action} Action */

/**
 * What is needed of game.js. To name its class would be a circle, which static files cannot hash.
 * @typedef {object} Game
 * @property {import("./contract.js").State} state
 * @property {import("../board/board.js").Board} board
 * @property {import("./turn.js").Turn | null} turn
 * @property {boolean} isBusy
 * @property {(action: Action) => boolean} may
 * @property {(action: Action) => void} move
 * @property {(action: Action, details: object) => void} tell
 * @property {() => void} confirm
 * @property {() => void} redraw
 */

export class Mover {
  #game;
  /** Which of a hint's plays is drawn. */
  #chosen = 0;
  /** Counts changes, so that a late answer to "why not?" is dropped. */
  #changes = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    const { me } = game.state;
    const handlers = {
      tap: (/** @type {number} */ place) => this.tap(place),
      drop: (/** @type {number} */ start, /** @type {number} */ end) => this.#drop(start, end),
      tapDice: () => this.#diceAction?.run(),
    };
    this.places = me === null ? null : new Places(game.board, me, handlers);
  }

  get #diceAction() {
    const game = this.#game;
    if (game.turn?.isWhole) return { label: "Pick up the dice", run: () => game.confirm() };
    if (game.turn) {
      return { label: `Swap the dice: ${game.turn.dice.join(", ")}`, run: () => this.swap() };
    }
    if (game.isBusy || !game.may("roll")) return null;
    return { label: "Throw the dice", run: () => game.move("roll") };
  }

  /** @param {import("./contract.js").State} state */
  show({ hint, me }) {
    const { turn, board, isBusy } = this.#game;
    if (!hint) this.#chosen = 0;
    const play = hint?.plays[this.#chosen];
    showHint(isBusy ? null : hint, this.#chosen);
    board.arrows(me ?? 0, (play && turn?.restOf(play.moves)) ?? []);
    this.places?.show(turn, this.#diceAction?.label ?? "");
  }

  /**
   * Moves the checker at a place, or brings there the only one that can reach it.
   * @param {number} place
   * @param {number} [die]
   */
  tap(place, die) {
    const { turn, state, board, isBusy } = this.#game;
    if (!turn) return void (isBusy || state.finish || refuse(state.prompt));
    const isOwn = place !== OFF && board.view.checkers[state.me ?? 0][place] > 0;
    const route = isOwn || die ? turn.stepFrom(place, die) : turn.onlyRouteTo(place);
    if (route) this.#make(route);
    else if (!isOwn) refuse("Tap or drag one of your own checkers, which are the light ones.");
    else this.#explain(place, die && Math.max(place - die, OFF));
  }

  undo() {
    const route = this.#game.turn?.undo();
    if (route) this.#changed(`Back to ${placeName(route[0].start)}.`);
  }

  swap() {
    const { turn } = this.#game;
    if (!turn) return;
    turn.swap();
    this.#game.redraw();
    announce(`${turn.dice[0]} first.`);
  }

  /** @param {number} index of one of the hint's plays */
  choose(index) {
    const { turn, state } = this.#game;
    const play = state.hint?.plays[index];
    if (!turn || !play) return;
    this.#chosen = index;
    while (!turn.restOf(play.moves)) turn.undo();
    this.#changed("");
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #drop(start, end) {
    const route = this.#game.turn?.routesFrom(start).get(end);
    if (route) this.#make(route);
    else this.#explain(start, end);
  }

  /** @param {Route} route */
  #make(route) {
    const { turn } = this.#game;
    if (!turn) return;
    turn.make(route);
    const { end } = route[route.length - 1];
    const hit = route.some(({ hits }) => hits) ? ", with a hit" : "";
    const left = turn.dice.filter((_, index) => !turn.spent[index]);
    const then = turn.isWhole ? "Press Done, or undo." : `Left to play: ${left.join(", ")}.`;
    const whither = end === OFF ? "off" : `to ${end}`;
    this.#changed(`From ${placeName(route[0].start)} ${whither}${hit}. ${then}`);
  }

  /** @param {string} words for a screen reader */
  #changed(words) {
    this.#changes += 1;
    this.#game.redraw();
    announce(words);
    const moves = this.#game.turn?.made.map(({ start, die }) => ({ start, die }));
    this.#game.tell("show", { moves });
  }

  /**
   * @param {number} start
   * @param {number} [end]
   */
  async #explain(start, end) {
    const { turn, state } = this.#game;
    if (!turn) return;
    const changes = ++this.#changes;
    const made = turn.made.map((move) => `${move.start}-${move.die}`).join(",");
    const query = new URLSearchParams({ made, start: String(start), end: String(end ?? "") });
    const { refusal } = await ask(`${state.urls.why}?${query}`);
    if (changes !== this.#changes || turn !== this.#game.turn) return;
    refuse(refusal || "That checker cannot go there.");
  }
}
