// Every page works without this; it only makes things quicker.

import { placeIn, returnTo } from "./place.js";
import "./shared/csrf.js";
import "./shared/keep.js";
import "./shared/kept-sheets.js";
import "./shared/links.js";
import "./shared/nudges.js";
import "./shared/share.js";

for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
for (const element of document.querySelectorAll("[data-without-script]")) element.hidden = true;
for (const tab of document.querySelectorAll(":is(.tabs, .pages) [aria-current]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.offsetWidth) / 2;
}

// A form that comes back may have its fault far below the top of a phone's screen.
const fault =
  document.querySelector("[data-posted] form .errorlist") ??
  document.querySelector("[data-posted] form [role=alert]");
if (fault) {
  fault.closest("details")?.setAttribute("open", "");
  const field = fault.matches(".errorlist") && fault.parentElement.querySelector("[aria-invalid]");
  if (!field) fault.tabIndex = -1;
  (field || fault).focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}

const main = document.querySelector("main");
let typing = false;
document.addEventListener("input", () => (typing = true));

// A reload would cancel the page that is on its way. Not every browser sends "beforeunload".
let [isLeaving, isOutOfDate] = [false, false];
if (document.getElementById("recalculating")) {
  // Nothing tells a page that its link was a download, or was stopped, so the wait has an end.
  const LEAVING_MS = 8000;
  let leavingTimer;
  const stay = () => {
    clearTimeout(leavingTimer);
    isLeaving = false;
    if (isOutOfDate) showFreshFigures();
  };
  const leave = () => {
    clearTimeout(leavingTimer);
    isLeaving = true;
    leavingTimer = setTimeout(stay, LEAVING_MS);
  };
  addEventListener("beforeunload", leave);
  addEventListener("submit", (event) => void (event.defaultPrevented || leave()));
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'], [download], [target])");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link && !event.defaultPrevented && !opensElsewhere) leave();
  });
  // Back may bring the page as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && stay());
}

document.addEventListener("recalculated", (event) => {
  event.target.hidden = true;
  isOutOfDate = true;
  if (!isLeaving) showFreshFigures();
});

// Fresh figures are not worth losing what somebody has typed.
function showFreshFigures() {
  if (typing || document.querySelector("[data-posted], .kept, :is(select, input, textarea):focus")) return;
  const said = [...main.querySelectorAll("[data-message]")].map(({ className, textContent }) => ({ className, textContent }));
  history.replaceState({ said, place: placeIn(main) }, "");
  location.reload();
}

// The server says "Correction saved" only once, and the reload comes too soon for it to be read.
if (history.state?.place) {
  const { said, place } = history.state;
  history.replaceState(null, "");
  main.prepend(...said.map((message) => Object.assign(document.createElement("p"), message)));
  returnTo(place, main);
}

function keepPlace({ detail }) {
  const { id } = detail.target;
  if (!id || !detail.shouldSwap) return;
  const place = placeIn(detail.target);
  // The swap comes straight after this event.
  queueMicrotask(() => document.getElementById(id) && returnTo(place, document.getElementById(id)));
}
document.addEventListener("htmx:beforeSwap", keepPlace);
document.addEventListener("htmx:oobBeforeSwap", keepPlace);

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  source.closest("details")?.setAttribute("open", "");
  source.select();
  // The clipboard API exists only over HTTPS, and a site on a home network may not have that.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(source.value).then(() => true, () => false)
    : document.execCommand("copy");
  if (copied) button.textContent = "Copied";
});
