// Notes how long each touch that changes the page takes to be drawn.

/** @type {number[]} In milliseconds. */
const delays = [];
Object.assign(window, { delays });

let changes = 0;
const everything = { attributes: true, childList: true, characterData: true, subtree: true };
new MutationObserver(() => changes++).observe(document.body, everything);

let isAwaited = false;

/** @param {Event} touch a tap's click comes in the frame of its "pointerup", and counts with it */
function timeToFrame(touch) {
  if (isAwaited) return;
  isAwaited = true;
  const before = changes;
  requestAnimationFrame(() => {
    isAwaited = false;
    // A message posted from a frame's callback arrives once that frame has been painted.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => changes > before && delays.push(performance.now() - touch.timeStamp);
    port2.postMessage(null);
  });
}

for (const kind of ["pointerdown", "pointermove", "pointerup", "click"]) {
  addEventListener(kind, timeToFrame, { capture: true });
}
