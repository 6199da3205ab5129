// The words and buttons round the board.

import { announce, html, part, set, write } from "../../shared/elements.js";
import { inWords, other, pips } from "../board/position.js";

/** @typedef {import("./contract.js").State} State */
/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {[label: string, command?: string]} Button with no command, it is disabled */

const REFUSAL_MS = 6000;

let [refusal, trouble] = ["", ""];
let refusalTimer = 0;
const { title } = document;

/** @param {string} text why something was not done, shown until the next move or for a while */
export function refuse(text) {
  refusal = text;
  write(part("warning"), trouble || refusal);
  clearTimeout(refusalTimer);
  if (text) refusalTimer = setTimeout(() => refuse(""), REFUSAL_MS);
}

/** @param {string} [cause] none once the site has answered */
export function sayTrouble(cause) {
  trouble = cause ? `${cause} Nothing is lost, and this page will keep trying.` : "";
  write(part("warning"), trouble || refusal);
}

/**
 * The second button and the main one. They change their words, and so never lose the focus.
 * @param {State} state
 * @param {Turn | null} turn
 * @returns {[Button, Button]}
 */
function buttonsFor({ actions, urls }, turn) {
  /** @type {(label: string, command: string, may: unknown) => Button} */
  const button = (label, command, may) => (may ? [label, command] : [label]);
  if (turn) {
    return [button("Undo", "undo", turn.made.length), button("Done", "play", turn.isWhole)];
  }
  if (actions.includes("take"))
    return [
      ["Drop", "drop"],
      ["Take", "take"],
    ];
  if (actions.includes("accept"))
    return [
      ["Play on", "play-on"],
      ["Accept", "accept"],
    ];
  if (actions.includes("double"))
    return [
      ["Double", "double"],
      ["Roll", "roll"],
    ];
  if (urls.next && !actions.includes("roll")) return [["Undo"], ["Next board", "go-on"]];
  return [["Undo"], button("Roll", "roll", actions.includes("roll"))];
}

/** @type {(id: string, isEnabled: boolean) => void} */
const enable = (id, isEnabled) => set(part(id), { "aria-disabled": String(!isEnabled) });

/**
 * @param {State} state
 * @param {Turn | null} turn
 * @param {boolean} isBusy whether the board is moving by itself, or a move is on its way
 */
export function showButtons(state, turn, isBusy) {
  for (const [index, [label, command]] of buttonsFor(state, turn).entries()) {
    const id = index ? "main-button" : "second-button";
    write(part(id), label);
    set(part(id), { "data-command": command ?? null });
    enable(id, Boolean(command) && !isBusy);
  }
  enable("hint-button", state.actions.includes("hint") && !state.hint && !isBusy);
  enable("next-game", !isBusy);
}

/** @param {State} state */
function recap({ events, me, notice, previous }) {
  const event = events.findLast(({ kind }) => !["roll", "double", "resign"].includes(kind));
  if (notice || !event) return notice;
  if (event.kind === "opening" && previous) return `${previous.text} ${event.text}`;
  const isExplained = event.kind === "play" && event.side !== me;
  return isExplained
    ? `${event.text} Dice: ${event.dice?.toSorted().reverse().join(" and ")}.`
    : event.text;
}

/**
 * @param {State} state
 * @param {Turn | null} turn
 */
export function showWords(state, turn) {
  const whole = turn?.made.length ? "Press Done, or undo." : "You cannot move. Press Done.";
  const advice = state.hint && (state.hint.text || "Working out a hint…");
  write(part("prompt"), advice ?? (turn?.isWhole ? whole : state.prompt));
  write(part("recap"), advice ? "" : recap(state));
  write(part("game-number"), state.length ? `Game ${state.game}` : "");
  part("crawford").hidden = !state.isCrawford;
  part("sealed").hidden = state.phase !== "opening";
  const isWaitedFor = state.me !== null && state.waitingFor === state.me;
  document.title = isWaitedFor ? `Your turn · ${title}` : title;
}

/**
 * @param {State} state
 * @param {import("./contract.js").GameEvent[]} events
 */
export function announceNews({ actions, prompt }, events) {
  // The prompt to answer an offer says what it was.
  const isAsked = actions.includes("take") || actions.includes("accept");
  announce([...(isAsked ? events.slice(0, -1) : events).map(({ text }) => text), prompt].join(" "));
}

/** @param {State} state */
export function showEvents({ events }) {
  part("events").replaceChildren(...events.map(({ text }) => html("li", {}, text)));
}

/**
 * @param {import("./contract.js").Hint | null} hint
 * @param {number} chosen
 */
export function showHint(hint, chosen) {
  const plays = hint?.plays ?? [];
  part("hinted").hidden = !plays.length;
  for (const [index, button] of part("hinted").querySelectorAll("button").entries()) {
    button.hidden = index >= plays.length;
    if (button.hidden) continue;
    const { text, wins, cost } = plays[index];
    const rank = index ? `−${cost.toFixed(3)}` : "best";
    button.children[0].textContent = text;
    button.children[1].textContent = `Wins ${Math.round(100 * wins)}% · ${rank}`;
    set(button, { "aria-pressed": String(index === chosen) });
  }
}

let shownFinish = "";

/** @param {State} state */
export function showFinish({ finish, actions, urls }) {
  const isNew = Boolean(finish) === part("finish").hidden;
  const hadFocus = part("finish").contains(document.activeElement);
  // Its forms have a fresh token in every reply, and drawing it again would fold its working.
  const words = finish.replace(/<input[^>]*>/g, "");
  if (words !== shownFinish) part("result").innerHTML = finish;
  shownFinish = words;
  part("finish").hidden = !finish;
  part("board").toggleAttribute("data-playing", !finish);
  part("next-game").hidden = !actions.includes("next");
  part("next-board").hidden = !urls.next;
  if (isNew && finish) part("finish").focus({ preventScroll: true });
  else if (isNew && hadFocus) part("main-button").focus();
}

/**
 * @param {State} state
 * @param {import("../board/board.js").View} view
 */
export function readPosition({ me, seats, prompt, length }, { checkers, cube }) {
  const near = me ?? 0;
  const sides = [near, other(near)].map((side) => {
    const score = length ? `, score ${seats[side].score}` : "";
    const where = inWords(checkers[side], side === near);
    return `${seats[side].name}: ${where}. ${pips(checkers[side])} pips${score}.`;
  });
  const owner = cube?.owner == null ? "in the middle" : `with ${seats[cube.owner].name}`;
  announce([...sides, cube ? `The cube is on ${cube.value}, ${owner}.` : "", prompt].join(" "));
}
