// Adds and removes the rows of a match's form. The server only fills in words, so the rows work
// with no signal, and none changes under somebody's finger when a reply comes.

import "./counts-for.js";
import "./outcome.js";

/** @type {Record<string, number>} */
const MULTIPLIERS = { single: 1, gammon: 2, backgammon: 3 };

const form = /** @type {HTMLFormElement} */ (document.getElementById("entry"));
const games = /** @type {HTMLElement} */ (document.getElementById("games"));
const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("blank-game"));

const rows = () => /** @type {HTMLElement[]} */ ([...games.children]);

/**
 * @param {FormData} values
 * @param {HTMLElement} row
 * @param {string} name
 */
const valueIn = (values, row, name) => String(values.get(`${row.id}-${name}`) ?? "");

/** @param {number | string} number */
function addRow(number) {
  games.insertAdjacentHTML("beforeend", blank.innerHTML.replaceAll("__number__", `${number}`));
  for (const label of games.querySelectorAll(":scope > :last-child [data-name]")) {
    const side = label.getAttribute("data-name");
    label.textContent = form.querySelector(`[data-name="${side}"]`)?.textContent ?? "";
  }
}

/** @param {FormData} values */
function isMatchOver(values) {
  let score = (games.dataset.start || "0 0").split(" ").map(Number);
  for (const row of rows()) {
    const value = valueIn.bind(null, values, row);
    const noted = [value("first_before"), value("second_before")];
    if (noted.every(Boolean)) score = noted.map(Number);
    if (value("winner") && !value("removed")) {
      const side = Number(value("winner"));
      score[side] =
        (score[side] ?? 0) + (MULTIPLIERS[value("result")] ?? 1) * Number(value("cube"));
    }
  }
  const length = Number(values.get("length") ?? games.dataset.length);
  return length > 0 && Math.max(...score) >= length;
}

/** End with an empty row while the match goes on, and number the games. */
function arrange() {
  const last = rows().at(-1);
  if (!last || last.querySelector("input:checked")) {
    addRow(Number(last?.id.replace("game", "") ?? -1) + 1);
  }
  const values = new FormData(form);
  const isOver = isMatchOver(values);
  let number = Number(games.dataset.earlier);
  for (const row of rows()) {
    const value = valueIn.bind(null, values, row);
    const isUnused = value("result") === "single" && value("cube") === "1" && !value("date");
    row.hidden = isOver && isUnused && !row.nextElementSibling;
    if (!value("removed")) number += 1;
    row.ariaLabel = value("removed") ? "Removed game" : `Game ${number}`;
    row.querySelector("[data-number]")?.replaceChildren(`${number}`);
  }
}

// A correction's rows stay, struck out, since each is a stored game that may yet be wanted.
games.addEventListener("change", ({ target }) => {
  const row = /** @type {Element} */ (target).closest(".match-game");
  if (!row?.querySelector(".remove :checked") || row.querySelector("[name$='-id']")) return;
  const next = row.nextElementSibling;
  row.remove();
  arrange();
  (next ?? games.lastElementChild)?.querySelector("input")?.focus({ preventScroll: true });
});
form.addEventListener("change", arrange);

form.addEventListener("keep:restoring", (event) => {
  const kept = /** @type {CustomEvent<URLSearchParams>} */ (event).detail;
  const drawn = rows();
  const values = new FormData(form);
  games.replaceChildren();
  for (const name of kept.keys()) {
    const number = name.match(/^game(\d+)-result$/)?.[1];
    if (!number) continue;
    // A stored game keeps its own row, which shows any score that was noted before it.
    const id = kept.get(`game${number}-id`);
    const own = drawn.find(
      (row) => row.id === `game${number}` && valueIn(values, row, "id") === id,
    );
    if (own) games.append(own);
    else addRow(number);
  }
});

// Without this, a browser that refills the form after Back leaves no row for the next game.
window.addEventListener("pageshow", arrange);
