// A double tap on a button that then goes away must not land on whatever was beneath it.

const WITHIN_MS = 450;
const WITHIN_PX = 24;

/** @param {string} buttons a selector */
export function ignoreSecondTap(buttons) {
  /** @type {MouseEvent | null} */
  let first = null;
  let isSecond = false;

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const isSoon = first && event.timeStamp - first.timeStamp < WITHIN_MS;
    isSecond = Boolean(
      first && isSoon && Math.hypot(event.x - first.x, event.y - first.y) < WITHIN_PX,
    );
    if (isSecond) swallow(event);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (!event.detail) return; // from the keyboard
    if (isSecond) swallow(event);
    else if (/** @type {Element} */ (event.target).closest(buttons)) first = event;
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
}
