// The part of a turn that has been made so far. It follows the server's `steps`, and knows no rules.

/** @typedef {import("./contract.js").Move} Move */
/** @typedef {Move & { next: number }} Step */
/** @typedef {Step[]} Route one checker's moves, made by one gesture */

/**
 * The dice as they are laid out to be played: the higher first, and a double as four.
 * @param {number[]} dice
 */
export const laidOut = ([a, b]) => (a === b ? [a, a, a, a] : [Math.max(a, b), Math.min(a, b)]);

/**
 * Which of the dice some moves have used.
 * @param {number[]} dice
 * @param {{ die: number }[]} moves
 */
export function used(dice, moves) {
  const isUsed = dice.map(() => false);
  for (const { die } of moves) {
    isUsed[dice.findIndex((each, index) => each === die && !isUsed[index])] = true;
  }
  return isUsed;
}

export class Turn {
  #steps;
  /** @type {Route[]} */
  #routes = [];

  /**
   * @param {Step[][]} steps
   * @param {number[]} dice
   */
  constructor(steps, dice) {
    this.#steps = steps;
    this.dice = laidOut(dice);
  }

  get made() {
    return this.#routes.flat();
  }

  get #options() {
    return this.#steps[this.made.at(-1)?.next ?? 0];
  }

  get isWhole() {
    return !this.#options.length;
  }

  /** The places with a checker that can move. */
  get starts() {
    return [...new Set(this.#options.map(({ start }) => start))];
  }

  /** Which of the dice have been played, or cannot be. */
  get spent() {
    /** @type {(step: Step | undefined) => Step[]} */
    const onward = (step) => (step ? [step, ...onward(this.#steps[step.next][0])] : []);
    const plays = this.#options.map((step) => used(this.dice, [...this.made, ...onward(step)]));
    const isPlayed = used(this.dice, this.made);
    return isPlayed.map((played, index) => played || !plays.some((play) => play[index]));
  }

  /**
   * Everywhere that a checker can go, by the fewest dice and the first die first.
   * @param {number} start
   * @returns {Map<number, Route>}
   */
  routesFrom(start) {
    const found = new Map();
    /** @type {Route[]} */
    const queue = [[]];
    for (const route of queue) {
      const last = route.at(-1);
      if (last && !found.has(last.end)) found.set(last.end, route);
      const steps = (last ? this.#steps[last.next] : this.#options)
        .filter((step) => step.start === (last?.end ?? start))
        .sort((a, b) => this.dice.indexOf(a.die) - this.dice.indexOf(b.die));
      queue.push(...steps.map((step) => [...route, step]));
    }
    return found;
  }

  /**
   * A checker's move by one die: the one given, or else the first that it can use.
   * @param {number} start
   * @param {number} [die]
   * @returns {Route | undefined}
   */
  stepFrom(start, die) {
    if (!die) return [...this.routesFrom(start).values()][0];
    const step = this.#options.find((each) => each.start === start && each.die === die);
    return step && [step];
  }

  /**
   * The shortest way to a place, unless two checkers could get there as quickly.
   * @param {number} end
   * @returns {Route | undefined}
   */
  onlyRouteTo(end) {
    const [best, second] = this.starts
      .map((start) => this.routesFrom(start).get(end))
      .filter((route) => route !== undefined)
      .sort((a, b) => a.length - b.length);
    return best?.length === second?.length ? undefined : best;
  }

  /** @param {Route} route */
  make(route) {
    this.#routes.push(route);
  }

  /** @param {Pick<Move, "start" | "die">[]} moves made for as long as they are legal */
  follow(moves) {
    for (const { start, die } of moves) {
      const route = this.stepFrom(start, die);
      if (!route) return;
      this.make(route);
    }
  }

  undo() {
    return this.#routes.pop();
  }

  swap() {
    this.dice.reverse();
  }

  /**
   * What remains of a suggested play, or null if the moves made have left it.
   * @param {Move[]} play
   */
  restOf(play) {
    const rest = [...play];
    for (const { start, end } of this.made) {
      const index = rest.findIndex((move) => move.start === start && move.end === end);
      if (index < 0) return null;
      rest.splice(index, 1);
    }
    return rest;
  }
}
