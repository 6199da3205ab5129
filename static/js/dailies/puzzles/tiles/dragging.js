// Carrying one tile to another.

// A finger that moves less than this, in pixels, is tapping.
const WOBBLE = 6;

/**
 * Moves a tile with the pointer that pressed it, until that lets go.
 * @param {HTMLElement} tile
 * @param {PointerEvent} press
 * @param {HTMLElement[]} targets the tiles that it may land on
 * @returns {Promise<HTMLElement | null>} what it was dropped on, which after a tap is itself. It is
 *   left where it was dropped.
 */
export function carry(tile, press, targets) {
  const boxes = new Map([tile, ...targets].map((each) => [each, each.getBoundingClientRect()]));
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {HTMLElement | null} */
  let over = tile;

  /** @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    if (pointerId !== press.pointerId) return;
    if (!tile.hasAttribute("data-carried") && Math.hypot(x, y) < WOBBLE) return;
    tile.toggleAttribute("data-carried", true);
    tile.style.translate = `${x}px ${y}px`;
    over?.removeAttribute("data-under");
    over = [...boxes].find(([, box]) => isNear(box, clientX, clientY))?.[0] ?? null;
    if (over !== tile) over?.toggleAttribute("data-under", true);
  }

  tile.setPointerCapture(press.pointerId);
  tile.addEventListener("pointermove", follow, { signal });
  return new Promise((resolve) => {
    /** @param {PointerEvent} event */
    function letGo(event) {
      if (event.pointerId !== press.pointerId) return;
      const isDropped = event.type === "pointerup";
      if (isDropped) follow(event);
      listening.abort();
      tile.removeAttribute("data-carried");
      over?.removeAttribute("data-under");
      resolve(isDropped ? over : null);
    }
    tile.addEventListener("pointerup", letGo, { signal });
    tile.addEventListener("pointercancel", letGo, { signal });
  });
}

/**
 * A little more than the box, so that the gap between two tiles belongs to one of them.
 * @type {(box: DOMRect, x: number, y: number) => boolean}
 */
const isNear = ({ left, top, width, height }, x, y) =>
  Math.abs((x - left) / width - 0.5) < 0.56 && Math.abs((y - top) / height - 0.5) < 0.56;
