// The page on which backgammon is played or watched: its buttons, its keys, and keeping in touch.

import { part } from "../../shared/elements.js";
import { preventFlings } from "../../shared/flicks.js";
import { watch } from "../../shared/nudges.js";
import { ask } from "../../shared/requests.js";
import { ignoreSecondTap } from "../../shared/second-tap.js";
import { open } from "./dialogs.js";
import { Game } from "./game.js";
import { readPosition } from "./screen.js";
import { keepSettings, settings } from "./settings.js";

/** @typedef {import("./contract.js").Action} Action */

const POLL_MS = 2000;
const REST_MS = 40;
const HEARTBEAT_MS = 15_000;

keepSettings(part("settings"), () => {
  game.board.arrange(settings);
  game.playByItself();
});
const game = new Game(JSON.parse(part("state").textContent ?? ""));
const { mover } = game;

/** @type {Record<string, (value: string) => void>} Any other command is a move of its own name. */
const COMMANDS = {
  play: () => game.confirm(),
  undo: () => mover.undo(),
  choose: (index) => mover.choose(Number(index)),
  "go-on": () => game.goOn(),
  hint: () => game.tell("hint"),
  say: (phrase) => game.tell("say", { phrase }),
  adjourn: () => game.tell("adjourn"),
  "stay-live": () => game.tell("stay-live"),
  resign: (result) =>
    game.move("resign", { result: /** @type {import("./contract.js").Result} */ (result) }),
};

ignoreSecondTap("#main-button, #second-button:not([data-command=undo]), #next-game, dialog button");
preventFlings(part("board"), "[data-playing] [data-place]");
// A mouse leaves the focus alone, so that Enter still ends the turn, and never presses a button
// that has since changed from Undo to Drop.
document.addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest("button, .places")) event.preventDefault();
});
document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button || button.ariaDisabled === "true") return;
  const { command, opens } = button.dataset;
  if (opens) open(opens);
  else if (command && command in COMMANDS) COMMANDS[command](button.value);
  else if (command) game.move(/** @type {Action} */ (command));
});

/** @type {Record<string, () => void>} */
const KEYS = {
  arrowleft: () => mover.places?.step("x", -1),
  arrowright: () => mover.places?.step("x", 1),
  arrowup: () => mover.places?.step("y", -1),
  arrowdown: () => mover.places?.step("y", 1),
  r: () => game.move("roll"),
  s: () => mover.swap(),
  u: () => mover.undo(),
  backspace: () => mover.undo(),
  h: () => part("hint-button").click(),
  p: () => readPosition(game.state, game.board.view),
  "?": () => open("how-to-play"),
};

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (document.querySelector("dialog[open]") || event.altKey) return;
  if (game.state.finish && !["p", "?"].includes(key)) return;
  const place = mover.places?.focused;
  const isControl = /** @type {Element} */ (event.target).closest("a, button");
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") mover.undo();
    return;
  }
  if (["enter", " "].includes(key)) {
    // A key that is held down must not make a whole turn and confirm it.
    if (event.repeat) event.preventDefault();
    else if (!isControl && game.turn) game.confirm();
    else if (!isControl) game.move("roll");
    return;
  }
  if (/^[1-6]$/.test(key) && place != null) mover.tap(place, Number(key));
  else if (key in KEYS) KEYS[key]();
  else return;
  event.preventDefault();
});

/** No nudge says that somebody has gone quiet, or that the computer is slow. */
function heartbeat() {
  const { state } = game;
  if (document.hidden) return;
  if (game.may("here")) game.tell("here");
  else if (!state.isOver && state.waitingFor !== state.me) game.connection.refresh();
}

document.addEventListener("visibilitychange", () => {
  if (!game.may("here")) return;
  const { version, urls } = game.state;
  // Outside the queue, since the page may be closing.
  if (document.hidden) ask(urls.moves, { version, action: "away" }, { keepalive: true });
  else game.tell("here");
});
setInterval(heartbeat, HEARTBEAT_MS);
game.tell("here");
watch({
  topics: [game.state.topic],
  pollMs: POLL_MS,
  restMs: REST_MS,
  refresh: (version) => game.connection.refresh(version),
});
