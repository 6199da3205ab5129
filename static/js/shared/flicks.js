// Chromium takes a drag that ends at speed for a fling, even under `touch-action: none`.
// Nothing scrolls, but the next tap is spent on stopping it, and its button gets no click.

/**
 * @param {HTMLElement} board
 * @param {string} dragged a selector for the parts of it that take drags
 */
export function preventFlings(board, dragged) {
  /** @param {TouchEvent} event */
  function move(event) {
    const isDrag = /** @type {Element} */ (event.target).closest(dragged);
    if (isDrag && event.cancelable) event.preventDefault();
  }

  board.addEventListener("touchmove", move, { passive: false });
}
