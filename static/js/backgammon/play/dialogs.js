// The menu, and the questions that are asked before a hint, a resignation or leaving.

import { html, part, set, write } from "../../shared/elements.js";

/** @typedef {import("./contract.js").State} State */

/** @param {string} id */
export function open(id) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  /** @type {HTMLDialogElement} */ (part(id)).showModal();
}

/**
 * Leaves the buttons alone unless their words have changed, since one may have the focus.
 * @param {string} id
 * @param {string} command
 * @param {[string, string][]} choices each a value and its words
 */
function offer(id, command, choices) {
  if (part(id).textContent === choices.map(([, words]) => words).join("")) return;
  const buttons = choices.map(([value, words]) =>
    html("button", { class: "button", value, "data-command": command }, words),
  );
  part(id).replaceChildren(...buttons);
}

/** @param {State} state */
export function fillDialogs(state) {
  const { actions, fairness, me, adjourning, previous } = state;
  for (const element of document.querySelectorAll("[data-needs]")) {
    const isOffered = actions.some((action) => action === element.getAttribute("data-needs"));
    if (!(element instanceof HTMLDialogElement)) set(element, { hidden: !isOffered });
    else if (!isOffered) element.close();
  }
  part("resign-later").hidden = actions.includes("resign") || state.phase === "over" || me === null;
  part("adjourning").hidden = me === null || adjourning === null;
  if (adjourning !== null) {
    const who = adjourning === me ? "You have" : `${state.seats[adjourning].name} has`;
    write(
      part("adjourning-words"),
      `${who} asked to finish by post: ${part("adjourning").dataset.clock}.`,
    );
  }
  part("going-on").hidden = state.clock?.isLive !== false;
  set(part("previous"), { hidden: !previous, href: previous?.url ?? null });

  offer("phrases", "say", Object.entries(state.phrases));
  offer(
    "resignations",
    "resign",
    state.resignations.map(({ result, points }) => [result, `A ${result}, worth ${points}`]),
  );
  write(part("leaving"), state.leaving);
  write(part("hints-taken"), String(me === null ? 0 : state.seats[me].hints));

  write(part("hash"), fairness.hash);
  write(part("short-hash"), `${fairness.hash.slice(0, 8)}…`);
  write(part("seed"), fairness.seed ?? "Shown when the game is over.");
  write(part("check-seed"), fairness.seed ?? "…");
  write(part("next-hash"), fairness.nextHash ?? "");
  part("next-hash-row").hidden = !fairness.nextHash;
}
