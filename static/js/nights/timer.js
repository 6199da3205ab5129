// A sheet's timer, with the taps that the server has not seen. It follows live/timer.py.

/**
 * @typedef {object} Timer in milliseconds, by the server's clock
 * @property {number} counted the time up to `since`
 * @property {number | null} since null while it is paused
 * @property {number} longestGap a sheet left alone for longer was forgotten
 */

/**
 * @param {Timer} timer
 * @param {number} at
 * @returns {Timer}
 */
function afterTap(timer, at) {
  if (timer.since === null || at <= timer.since) return timer;
  const gap = at - timer.since;
  return { ...timer, counted: timer.counted + (gap > timer.longestGap ? 0 : gap), since: at };
}

/**
 * @param {Timer} timer
 * @param {{ kind: string, at: number }[]} taps
 * @param {number} now
 */
export function readTimer(timer, taps, now) {
  for (const { kind, at } of taps) {
    timer = afterTap(timer, at);
    if (kind === "pause") timer = { ...timer, since: null };
    if (kind === "resume") timer = { ...timer, since: timer.since ?? at };
  }
  return {
    counted: afterTap(timer, now).counted,
    isRunning: timer.since !== null,
    isForgotten: timer.since !== null && now - timer.since > timer.longestGap,
  };
}
