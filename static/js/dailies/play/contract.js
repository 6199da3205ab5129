// What the shell and a puzzle's module expect of each other. The module exports one `Draw`.

/**
 * @template Clues, Progress, Solution
 * @typedef {object} Position
 * @property {Clues} clues
 * @property {Progress} progress
 * @property {any} lights what a hint points at, or null
 * @property {Solution | null} solution once the attempt is over; shown if it was not solved
 * @property {boolean} isSolved
 * @property {number | null} most the guesses or swaps allowed, or null for no limit
 */

/**
 * @typedef {object} Shell
 * @property {() => boolean} isPlayable false in an example, a replay or a finished attempt, and
 *   while a guess or a swap waits for its answer
 * @property {(move: any) => Promise<boolean>} send a guess or a swap. It is retried until the
 *   server answers. If it is taken, `show` is called; if not, the shell says why and gives false.
 * @property {(progress: any) => void} keep a timed puzzle's whole progress after one gesture, which
 *   is one step of Undo. The shell calls `show` with it at once, and saves it in the background.
 * @property {(words: string) => void} say shows a line under the board until the next move
 * @property {(words: string) => void} announce tells only a screen reader
 * @property {any} draft what is typed but not yet taken, which outlasts a reload; null at first
 */

/**
 * @template Clues, Progress, Solution
 * @typedef {object} Drawing
 * @property {(position: Position<Clues, Progress, Solution>, isMove: boolean) => void | Promise<void>} show
 *   Draws any position, whatever came before. `isMove` is true when it follows the player's own
 *   move or hint, and so is worth animating. The finish waits for the promise.
 * @property {(event: KeyboardEvent) => boolean} [key] takes a key pressed anywhere on the page, and
 *   says whether it was used
 */

/**
 * Fills `root`, a size container. Anything in it marked `data-controls` is hidden unless playing.
 * @template Clues, Progress, Solution
 * @typedef {(root: HTMLElement, clues: Clues, shell: Shell) => Drawing<Clues, Progress, Solution>} Draw
 */

export {};
