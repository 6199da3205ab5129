// The record form, like the one that starts a live sheet, is a plain list of rows.
// This fills the rows from one-tap chips.

import { dealTeams, nextTeam } from "./nights/teams.js";

const form = document.querySelector("form.record");
const seats = form.querySelector(".seats");
const total = form.elements["seats-TOTAL_FORMS"];
const key = (name) => name.trim().toLowerCase();
const unaccented = (name) => key(name).normalize("NFD").replace(/(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])\p{M}+/gu, "")
  .replace(/[øłđħıæœß]/g, (letter) => ({ ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ß: "ss" })[letter]);
const [isNewPlayer, isNewGame] = ["players", "games"].map((id) => {
  const offered = [...document.getElementById(id).options].map((option) => option.value);
  const former = JSON.parse(document.getElementById(`former-${id}`).textContent);
  const known = new Set(["", ...offered, ...former].map(unaccented));
  return (name) => !known.has(unaccented(name));
});
const pieces = new Map([...document.getElementById("players").options].map((option) => [key(option.value), option.dataset.piece]));
const pieceOf = (name) => ({ className: `piece ${pieces.get(key(name)) ?? ""}`, hidden: false });
const rows = () => [...seats.querySelectorAll(".seat")];
const nameOf = (row) => row.querySelector(".seat-name");
const teamBox = (row) => row.querySelector(".seat-team");
const seated = () => rows().filter((row) => !row.hidden);
const rowFor = (name) => rows().find((row) => !row.hidden && key(nameOf(row).value) === key(name));
let lastScore = null;
const firstScoring = form.elements.scoring.value;
// A field, so that it is kept through a reload with the rest of the form.
const scoringChosen = form.elements.scoring_chosen;
if ("posted" in document.body.dataset || form.elements.version?.value) scoringChosen.value = "yes";

function newRow() {
  const blank = document.getElementById("blank-seat").innerHTML;
  seats.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", total.value++));
  return seats.lastElementChild;
}

function addRow(name) {
  const row = rows().find((each) => each.hidden) ?? newRow();
  seats.append(row);
  row.hidden = false;
  nameOf(row).value = name;
  return row;
}

// A row is emptied and hidden, not removed, because the server counts rows by their numbers.
function clearRow(row) {
  for (const input of row.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = false;
    else input.value = "";
    input.removeAttribute("aria-invalid");
  }
  for (const errors of row.querySelectorAll(".errorlist")) errors.remove();
  row.hidden = true;
}

function refresh() {
  for (const chip of form.querySelectorAll("[data-player]")) {
    chip.setAttribute("aria-pressed", Boolean(rowFor(chip.dataset.player)));
  }
  for (const chip of form.querySelectorAll("[data-game]")) {
    chip.setAttribute("aria-pressed", key(chip.dataset.game) === key(form.elements.game.value));
  }
  document.getElementById("new-game").hidden = !isNewGame(form.elements.game.value);
  for (const row of rows()) {
    const name = nameOf(row).value;
    row.querySelector(".seat-new").hidden = !isNewPlayer(name) || /^guest( \(|$)/.test(key(name));
    row.querySelector(".seat-remove").hidden = false;
    Object.assign(row.querySelector(".piece"), pieceOf(name));
    drawTeam(row, name || "this player");
    row.querySelector(".seat-score").inputMode = "decimal";
    for (const control of row.querySelectorAll("[data-label]")) {
      control.setAttribute("aria-label", `${control.dataset.label}: ${name || "this player"}`);
    }
  }
}

function drawTeam(row, name) {
  const [box, button] = [teamBox(row), row.querySelector(".seat-side")];
  box.hidden = !form.elements.name_teams.checked && !box.ariaInvalid;
  button.hidden = !box.hidden;
  button.textContent = box.value.trim() || "Team";
  button.dataset.team = key(box.value);
  button.ariaLabel = `Team of ${name}: ${box.value.trim() || "none"}`;
}

function changeTeam(row) {
  const others = seated().filter((other) => other !== row);
  teamBox(row).value = nextTeam(teamBox(row).value, others.map((other) => teamBox(other).value));
}

// From the list that the name boxes offer, so that a big club's page is no bigger for it.
function showAllPlayers(button) {
  const shown = new Set([...form.querySelectorAll("[data-player]")].map((chip) => chip.dataset.player));
  const names = [...document.getElementById("players").options].map((option) => option.value);
  const chips = names.filter((name) => !shown.has(name)).sort((a, b) => a.localeCompare(b)).map((name) => {
    const chip = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: name });
    chip.dataset.player = name;
    chip.prepend(Object.assign(document.createElement("span"), pieceOf(name)));
    return chip;
  });
  button.replaceWith(...chips);
  chips[0]?.focus({ preventScroll: true });
}

function useUsualScoring() {
  if (scoringChosen.value) return;
  const games = [...document.getElementById("games").options];
  const game = games.find((option) => key(option.value) === key(form.elements.game.value));
  // Typing "Go Stop" passes through "Go", whose scoring must not stay behind.
  const usual = game?.dataset.scoring ?? firstScoring;
  // Another kind of scoring would hide a result that has been entered, and a hidden result is dropped.
  const sameBoxes = [usual, form.elements.scoring.value].every((each) => ["highest", "lowest"].includes(each));
  const entered = [...seats.querySelectorAll(".seat-score, .seat-place")].some((box) => box.value) || seats.querySelector(":checked");
  if (sameBoxes || !entered) form.elements.scoring.value = usual;
}

// Tapping the empty places in finishing order numbers them.
function numberPlace(input) {
  const teamOf = (row) => (form.elements.teams.checked ? key(row.querySelector(".seat-team").value) : "");
  const team = teamOf(input.closest(".seat"));
  const placed = rows().filter((row) => row.querySelector(".seat-place").value);
  const sides = new Set(placed.map((row) => teamOf(row) || row));
  const mate = team && placed.find((row) => teamOf(row) === team);
  input.value = mate ? mate.querySelector(".seat-place").value : sides.size + 1;
  input.select();
}

form.addEventListener("click", ({ target }) => {
  const { player, game, add, sign } = target.dataset;
  if (target.name === "scoring") scoringChosen.value = "yes";
  if (player) rowFor(player) ? clearRow(rowFor(player)) : addRow(player);
  else if (game) {
    form.elements.game.value = game;
    useUsualScoring();
  } else if (add) addRow(add);
  else if (add === "") nameOf(addRow("")).focus();
  else if (sign && lastScore) {
    lastScore.setRangeText(sign, lastScore.selectionStart, lastScore.selectionEnd, "end");
    lastScore.focus();
  } else if (target.matches(".seat-remove")) {
    clearRow(target.closest(".seat"));
    // The button has gone, and would take the keyboard's place in the form with it.
    form.querySelector('[data-add=""]').focus({ preventScroll: true });
  } else if (target.matches(".seat-place") && !target.value) numberPlace(target);
  else if (target.matches(".seat-side")) changeTeam(target.closest(".seat"));
  else if (target.matches("[data-deal]")) dealTeams(seated().length).forEach((team, index) => (teamBox(seated()[index]).value = team));
  else if (target.matches("[data-show-all]")) showAllPlayers(target);
  refresh();
});

// A phone's number pad has no plus or minus. These keys stand in, and must not close the pad.
form.querySelector(".sum-keys")?.addEventListener("mousedown", (event) => event.preventDefault());
form.addEventListener("focusin", ({ target }) => {
  if (target.matches(".seat-score")) lastScore = target;
});
form.addEventListener("input", ({ target }) => {
  if (target.name === "game") useUsualScoring();
  refresh();
});

form.addEventListener("keep:restoring", ({ detail: kept }) => {
  while (Number(total.value) < Number(kept.get(total.name))) newRow();
  kept.set(total.name, total.value);
  for (const row of rows()) row.hidden = true;
  for (const [field, value] of kept) {
    const row = form.elements[field]?.closest?.(".seat");
    if (row && value) seats.append(Object.assign(row, { hidden: false }));
  }
});
form.addEventListener("change", refresh);

// The browser may have put back an old count of rows.
total.value = rows().length;
for (const row of rows()) row.hidden = !nameOf(row).value && !row.querySelector(".errorlist");
refresh();
