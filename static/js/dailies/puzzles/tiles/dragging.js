// Carrying a tile from one cell to another. The cells keep still, so a tile that is still sliding
// never takes a press or a drop that was meant for its neighbour.

// A finger that moves less than this, in pixels, is tapping.
const WOBBLE = 6;

/**
 * Moves a tile with the pointer that pressed its cell, and leaves it where that lets go.
 * @param {HTMLElement} cell
 * @param {HTMLElement} tile
 * @param {PointerEvent} press
 * @param {HTMLElement[]} targets the other cells that it may land on
 * @returns {Promise<HTMLElement | null>} the cell that it landed on, which after a tap is its own
 */
export function carry(cell, tile, press, targets) {
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {HTMLElement | null} */
  let over = cell;

  /** @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    if (pointerId !== press.pointerId) return;
    if (!cell.hasAttribute("data-carried") && Math.hypot(x, y) < WOBBLE) return;
    cell.toggleAttribute("data-carried", true);
    tile.style.translate = `${x}px ${y}px`;
    over?.removeAttribute("data-under");
    const under = document.elementFromPoint(clientX, clientY);
    over = [cell, ...targets].find((each) => each === under) ?? null;
    if (over !== cell) over?.toggleAttribute("data-under", true);
  }

  cell.setPointerCapture(press.pointerId);
  cell.addEventListener("pointermove", follow, { signal });
  return new Promise((resolve) => {
    /** @param {PointerEvent} event */
    function letGo(event) {
      if (event.pointerId !== press.pointerId) return;
      const isDropped = event.type === "pointerup";
      if (isDropped) follow(event);
      listening.abort();
      cell.removeAttribute("data-carried");
      over?.removeAttribute("data-under");
      resolve(isDropped ? over : null);
    }
    cell.addEventListener("pointerup", letGo, { signal });
    cell.addEventListener("pointercancel", letGo, { signal });
  });
}
