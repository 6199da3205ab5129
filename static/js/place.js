// Where the reader was in part of a page, so that redrawing it does not lose their place.

const controls = (root) => [...root.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .filter((each) => each.type !== "hidden");

export function placeIn(root) {
  return {
    open: [...root.querySelectorAll("details")].map((each) => each.open),
    scrolled: [...root.querySelectorAll(".frame")].map((each) => each.scrollLeft),
    focus: controls(root).indexOf(document.activeElement),
    link: document.activeElement.getAttribute("href"),
  };
}

export function returnTo({ open, scrolled, focus, link }, root) {
  root.querySelectorAll("details").forEach((each, index) => (each.open ||= open[index]));
  root.querySelectorAll(".frame").forEach((each, index) => (each.scrollLeft = scrolled[index] ?? 0));
  if (focus < 0 || document.activeElement !== document.body) return;
  // A row may have moved, so a link is known by its address. Anything else gives way to a neighbour.
  const now = controls(root), nearest = now[focus] ?? now.at(-1);
  const same = [nearest, ...now].find((each) => link && each?.getAttribute("href") === link);
  (same ?? nearest)?.focus({ preventScroll: true });
}
