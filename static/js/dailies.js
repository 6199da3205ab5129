// Counts down the time left in the day, so that the Board need not be fetched to say it.

const MINUTE = 60_000;
const deadlines = new WeakMap();

// Counted from when each was drawn, since the phone's own clock may be wrong.
function tick() {
  for (const element of document.querySelectorAll("[data-seconds-left]")) {
    if (!deadlines.has(element)) deadlines.set(element, Date.now() + element.dataset.secondsLeft * 1000);
    const minutes = Math.max(0, Math.ceil((deadlines.get(element) - Date.now()) / MINUTE));
    element.textContent = minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  }
}

tick();
setInterval(tick, 5000);
document.addEventListener("htmx:afterSwap", tick);
