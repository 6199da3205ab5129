// The page on which a puzzle is played: Start, the buttons and the keyboard.

import { part } from "../../shared/elements.js";
import { preventFlings } from "../../shared/flicks.js";
import { ignoreSecondTap } from "../../shared/second-tap.js";
import { Game } from "./game.js";
import { ask } from "./requests.js";
import { closesIn, sayTrouble } from "./screen.js";

/** @type {{ state: import("./requests.js").State | null, closesIn: number | null }} */
const opening = JSON.parse(part("opening").textContent ?? "");
const { draw } = await import(String(part("puzzle").dataset.module));
const startButton = /** @type {HTMLButtonElement | null} */ (
  document.querySelector("#start button")
);
/** @type {Game | null} */
let game = null;

/** So that Enter and Space go to the puzzle, and not to the button that was last pressed. */
function focusPuzzle() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  /** @type {HTMLElement | null} */
  const board = part("puzzle").querySelector('[tabindex="0"]');
  board?.focus({ preventScroll: true });
}

/** @param {string} id */
const open = (id) => /** @type {HTMLDialogElement} */ (part(id)).showModal();

ignoreSecondTap("#start button, dialog button, #paused button");
preventFlings(part("puzzle"), "[data-playing] :is(.puzzle-grid, .lattice > div)");
closesIn(opening.closesIn);
if (opening.state) game = new Game(opening.state, draw);
else if (startButton) startButton.disabled = false;

startButton?.form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  startButton.disabled = true;
  const { state, refusal, trouble } = await ask(location.pathname, {});
  startButton.disabled = false;
  sayTrouble(trouble ? `${trouble} Press Start again.` : (refusal ?? ""));
  if (!state) return;
  // A daily's address is its own already. Another mode's would lead to the next board.
  if (!state.isDaily) history.replaceState(null, "", state.page);
  game = new Game(state, draw);
  focusPuzzle();
});

document.addEventListener("click", ({ target, detail: clicks }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button || part("puzzle").contains(button) || part("finish").contains(button)) return;
  if (button.dataset.opens) open(button.dataset.opens);
  if (button.dataset.action) game?.act(button.dataset.action, button.dataset.cost);
  if (button.id === "undo") game?.undo();
  if (button.id === "restart") game?.restart();
  if (clicks && game && !button.dataset.opens) focusPuzzle();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => game && part("finish").hidden && focusPuzzle());
}

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
  if (document.querySelector("dialog[open]") || altKey) return;
  const isControl = Boolean(/** @type {Element} */ (target).closest("a, button, summary"));
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() === "z" && !shiftKey) game?.undo();
  } else if (key === "?") open("how-to-play");
  else if (isControl && ["Enter", " "].includes(key)) return;
  else if (game?.key(event)) {
    event.preventDefault();
    if (isControl && !part("puzzle").contains(document.activeElement)) focusPuzzle();
  }
});
