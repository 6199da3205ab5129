// Steps through a finished game. The server has worked out every position, and every remark.

import { html } from "../../shared/elements.js";
import { Board } from "../board/board.js";

/** @typedef {import("../play/contract.js").Side} Side */
/** @typedef {import("../play/contract.js").Move} Move */

/**
 * A turn, with the board as it stood before its moves. The last frame is the end of the game.
 * @typedef {object} Turn
 * @property {[number, number]} pips
 * @property {string} title
 * @property {string[]} remarks
 * @property {string | null} [mark] how bad a mistake it was
 * @property {Side} [side]
 * @property {Move[]} [played]
 * @property {Move[]} [better] none if there was no better play
 * @typedef {import("../board/board.js").View & Turn} Frame
 */

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", m: "mistake" };

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const table = part("review-table");
const board = new Board(part("review-board"), {
  bottom: table.dataset.bottom === "1" ? 1 : 0,
  mayStandUpright: false,
});
let frames = readFrames();
let at = indexOf(new URLSearchParams(location.search).get("turn"));
let isShowingBetter = false;
/** Counts what has been asked for, so that a slide that is overtaken draws nothing after it. */
let requests = 0;

/** @returns {Frame[]} */
function readFrames() {
  return JSON.parse(String(part("review-frames").textContent));
}

/** @param {unknown} turn its number. Anything else gives the nearest that there is. */
function indexOf(turn) {
  return Math.min(Math.max(Math.round(Number(turn)) || 1, 1), frames.length) - 1;
}

/**
 * The frame that a button leads to. After the last mistake comes the first again.
 * @param {string | undefined} way
 */
function destination(way) {
  const mistakes = frames.flatMap((frame, index) => (frame.mark ? [index] : []));
  /** @type {Record<string, number>} */
  const ways = {
    first: 0,
    back: at - 1,
    next: at + 1,
    last: frames.length - 1,
    mistake: mistakes.find((index) => index > at) ?? mistakes[0] ?? at,
  };
  return indexOf(ways[String(way)] + 1);
}

function draw() {
  const frame = frames[at];
  requests++;
  board.show(frame);
  board.arrows(frame.side ?? 0, (isShowingBetter ? frame.better : frame.played) ?? []);
  for (const side of [0, 1]) part(`review-pips-${side}`).textContent = String(frame.pips[side]);
  const shown = isShowingBetter ? ["The arrows show the better play."] : [];
  const words = [frame.title, ...frame.remarks, ...shown];
  part("review-words").replaceChildren(...words.map((text) => html("p", {}, text)));
  drawControls();
  if (at || location.search) history.replaceState(null, "", `?turn=${at + 1}`);
}

function drawControls() {
  // Not `disabled`, which would take the keyboard's focus away.
  for (const button of table.querySelectorAll("button")) {
    const { go } = button.dataset;
    button.ariaDisabled = String(go ? destination(go) === at : !frames[at].better?.length);
  }
  part("review-better").ariaPressed = String(isShowingBetter);
  for (const link of document.querySelectorAll("[data-turn]")) {
    link.ariaCurrent = link.getAttribute("data-turn") === String(at + 1) ? "step" : null;
  }
  const cursor = document.querySelector(".chart-cursor");
  const last = Number(cursor?.getAttribute("data-last"));
  for (const end of ["x1", "x2"]) {
    cursor?.setAttribute(end, `${100 * Math.min((at + 1) / last, 1)}%`);
  }
  cursor?.removeAttribute("visibility");
}

/** @param {number} index */
async function goTo(index) {
  if (index === at) return;
  const left = frames[at];
  const isOneOn = index === at + 1;
  [at, isShowingBetter] = [index, false];
  const request = ++requests;
  if (isOneOn && left.played?.length) {
    board.show(left);
    board.arrows(0, []);
    await board.slide(left.side ?? 0, left.played);
  }
  if (request === requests) draw();
}

function toggleBetter() {
  if (!frames[at].better?.length) return;
  isShowingBetter = !isShowingBetter;
  draw();
}

/** @param {unknown} turn */
function showTurn(turn) {
  goTo(indexOf(turn));
  table.scrollIntoView({ block: "nearest" });
}

part("review-better").addEventListener("click", toggleBetter);

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const button = target.closest("[data-go]");
  const link = target.closest("[data-turn]");
  const plot = target.closest(".chart-plot")?.querySelector("svg");
  if (button) {
    goTo(destination(String(button.getAttribute("data-go"))));
  } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showTurn(link.getAttribute("data-turn"));
  } else if (plot) {
    const { left, width } = plot.getBoundingClientRect();
    const last = Number(plot.querySelector(".chart-cursor")?.getAttribute("data-last"));
    showTurn((last * (event.clientX - left)) / width);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // Only the arrows are taken from the whole page: the rest have their own uses there.
  if (!event.key.startsWith("Arrow") && !table.contains(document.activeElement)) return;
  if (event.key === "b") toggleBetter();
  if (!KEYS[event.key]) return;
  event.preventDefault();
  goTo(destination(KEYS[event.key]));
});

// The review has arrived.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== part("verdicts")) return;
  frames = readFrames();
  draw();
});

draw();
if (at) table.scrollIntoView({ block: "nearest" });
