// Some presses change what a second one would do: + with 12 typed, or Next. This drops the second.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 20;

/** @type {MouseEvent | null} */
let latest = null;
let isGuarded = false;

/** Call this while handling a press, to have it count once if it turns out to be a double tap. */
export function ignoreDoubleTap() {
  isGuarded = true;
}

/**
 * The first tap may have moved another control under the finger.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDoubleTap(first, second) {
  const distance = Math.hypot(first.screenX - second.screenX, first.screenY - second.screenY);
  // A click made by the keyboard has no `detail`, and no position.
  const isSameSpot = first.detail > 0 && second.detail > 0 && distance < FINGER_PX;
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  return isSoon && (first.target === second.target || isSameSpot);
}

document.addEventListener(
  "click",
  (event) => {
    if (isGuarded && latest && isDoubleTap(latest, event)) {
      event.preventDefault();
      event.stopPropagation();
    } else [latest, isGuarded] = [event, false];
  },
  { capture: true },
);
document.addEventListener("input", () => {
  isGuarded = false;
});
