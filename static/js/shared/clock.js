// Shows the server's clock. The phone's own time is never used.

/** @param {number} milliseconds as 0:52 or 1:02:03 */
export function asTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ figure) => String(figure).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Counts on from the last reading that the server gave. */
export class Clock {
  #reading = 0;
  #readAt = performance.now();
  #isRunning = false;

  /**
   * @param {number} milliseconds
   * @param {boolean} isRunning
   */
  set(milliseconds, isRunning) {
    // A reading is always a little late, and the clock should not jitter back for that.
    const isClose = isRunning && this.#isRunning && Math.abs(milliseconds - this.now) < 1500;
    if (!isClose) [this.#reading, this.#readAt] = [milliseconds, performance.now()];
    this.#isRunning = isRunning;
  }

  get now() {
    return this.#reading + (this.#isRunning ? performance.now() - this.#readAt : 0);
  }
}
