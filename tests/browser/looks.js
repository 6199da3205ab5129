// The half of looks.py that runs in the page. Each check gives the elements at fault.
window.looks = (() => {
  const controls = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.disabled);

  // Text that runs out of the side of its box, unless something between them scrolls or clips it.
  function spills(text) {
    const box = text.parentElement.closest(".card, .button, .chip, .notice, td, th");
    if (!box || !text.data.trim() || !text.parentElement.checkVisibility()) return false;
    for (let each = text.parentElement; each !== box.parentElement; each = each.parentElement) {
      if (getComputedStyle(each).overflowX !== "visible" && each.tagName !== "svg") return false;
    }
    const range = document.createRange();
    range.selectNode(text);
    const own = range.getBoundingClientRect(), room = box.getBoundingClientRect();
    return own.width > 0 && (own.right > room.right + 1 || own.left < room.left - 1);
  }

  function spilt() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) if (spills(walker.currentNode)) found.push(walker.currentNode.parentElement);
    return found;
  }

  // A link within a line of text is as tall as the line. A label is part of its box's target.
  const isShort = (part) => part.getBoundingClientRect().height < 43.5;
  const small = () => controls
    .filter((each) => getComputedStyle(each).display !== "inline" && !each.matches(".skip"))
    .filter((each) => [each, ...(each.labels ?? [])].every(isShort));

  function hasRing(each) {
    const style = getComputedStyle(each);
    return style.outlineStyle !== "none" && parseFloat(style.outlineWidth) > 0 && style.opacity !== "0";
  }
  const ringed = new Set();
  document.addEventListener("keyup", () => {
    const now = document.activeElement;
    if (hasRing(now) || hasRing(now.parentElement)) ringed.add(now);
  });
  // One stop serves a group of radio buttons: the arrow keys reach the rest.
  const sharesAStop = (each) => each.type === "radio" && [...ringed].some((stop) => stop.name === each.name);
  // A board's own buttons are for fingers. The keyboard plays it with keys of its own.
  const hasAKey = (each) => each.matches(":is(.puzzle, .places) [tabindex='-1']");
  const unreached = () => controls.filter((each) => !ringed.has(each) && !sharesAStop(each) && !hasAKey(each));

  // A date or a time has a stop for each of its parts, and whatever scrolls has one of its own.
  const stops = controls.length + 4 * document.querySelectorAll("[type=date], [type=time], .frame, pre").length;
  return { spilt, small, unreached, stops };
})();
