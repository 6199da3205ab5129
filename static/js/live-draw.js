// Brings the sheet's page up to date. It never replaces a box that somebody could be typing in.

import { number, parse, signed } from "./live-tally.js";
import { asTime } from "./shared/clock.js";

const CHANGES_SHOWN = 20;
const byId = (id) => document.getElementById(id);
const lineName = (state, line) => state.categories[line - 1] ?? `Round ${line}`;

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

// A screen reader repeats a live region whenever it is written to.
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function inWords(state, { seat, amount, line }) {
  return `${state.names[seat]} ${signed(parse(amount))}, ${lineName(state, line)}`;
}

export function drawSheet(state, { rows, done, undone, starter, latestLine }, line) {
  const count = state.categories.length || Math.max(line, latestLine);
  const lines = Array.from({ length: count }, (_, index) => index + 1);
  document.querySelector(".sheet").dataset.status = state.status;
  if (state.play) byId("play").href = state.play;
  for (const name of document.querySelectorAll("[data-name]")) write(name, state.names[name.dataset.name]);
  write(byId("notes"), state.notes.join(" "));
  byId("notes").hidden = !state.notes.length;
  // Somebody who has just arrived has no row until the page is loaded again.
  for (const form of document.querySelectorAll(".scorer")) {
    const row = rows.get(Number(form.dataset.seat));
    if (row) drawRow(form, row, line, lineName(state, line));
  }
  drawStarter(state, starter);
  drawLines(state, lines, line);
  drawGrid(state, rows, lines);

  const [undo, redo] = ["undo", "redo"].map(byId);
  const focused = document.activeElement;
  [undo.disabled, redo.disabled] = [!done.length, !undone.length];
  if (focused === undo && undo.disabled) redo.focus();
  if (focused === redo && redo.disabled) undo.focus();
  const last = done.length ? inWords(state, done.at(-1)) : "Nothing scored yet";
  write(byId("latest"), undone.length ? `Undone: ${inWords(state, undone.at(-1))}` : last);
  const changes = done.slice(-CHANGES_SHOWN).reverse().map((change) => {
    const item = element("li", `${inWords(state, change)} `);
    item.append(element("small", change.order ? "waiting" : change.by && `by ${change.by}`));
    return item;
  });
  byId("changes").replaceChildren(...changes);
}

function drawRow(form, { place, total, sideTotal, cells }, line, name) {
  form.querySelector(".place").replaceChildren(element("span", place ?? "–", { className: place === 1 ? "first" : "" }));
  write(form.querySelector(".total"), number(total));
  form.querySelector(".total").classList.toggle("long", number(total).length > 5);
  write(form.querySelector(".line-name"), name);
  write(form.querySelector(".cell"), number(cells.get(line)));
  for (const figure of form.querySelectorAll(".team-total")) write(figure, number(sideTotal));
}

function drawStarter({ people }, starter) {
  write(byId("starter").querySelector("span"), starter === null ? "Who starts?" : `${people[starter]} starts`);
  for (const chip of document.querySelectorAll("[data-person]")) {
    write(chip, people[chip.dataset.person]);
    chip.ariaPressed = String(Number(chip.dataset.person) === starter);
  }
}

export function drawTimer({ counted, isRunning, isForgotten }) {
  const [time, verb] = byId("timer").children;
  write(time, asTime(counted));
  write(verb, isRunning ? "Pause" : counted ? "Resume" : "Start timer");
  byId("timer").value = isRunning ? "pause" : "resume";
  byId("forgotten").hidden = !isForgotten;
}

function drawLines(state, lines, line) {
  const strip = byId("lines");
  while (strip.children.length > lines.length) strip.lastElementChild.remove();
  for (const each of lines.slice(strip.children.length)) {
    strip.append(element("button", lineName(state, each), { className: "chip", role: "link", value: `line ${each}` }));
  }
  [...strip.children].forEach((chip, index) => (chip.ariaCurrent = index + 1 === line ? "true" : null));
  byId("next").hidden = line === state.lastLine;
  byId("next").value = `line ${line + 1}`;
}

export function showCurrentLine() {
  const [strip, chip] = [byId("lines"), document.querySelector("#lines [aria-current]")];
  strip.scrollLeft = chip.offsetLeft - (strip.clientWidth - chip.offsetWidth) / 2;
}

function drawGrid(state, rows, lines) {
  const [head, ...body] = byId("grid").rows;
  const fill = (row, cells) => row.replaceChildren(row.cells[0], row.cells[1], ...cells);
  fill(head, lines.map((line) => element("th", state.categories[line - 1] ?? line, { scope: "col" })));
  for (const tableRow of body) {
    const row = rows.get(Number(tableRow.querySelector("[data-name]").dataset.name));
    if (!row) continue;
    write(tableRow.cells[1], number(row.total));
    fill(tableRow, lines.map((line) => element("td", number(row.cells.get(line)))));
  }
}

const TROUBLES = {
  slow: "The connection is slow.",
  offline: "No connection.",
  BUSY: "The site is busy.",
  DISK_FULL: "The site's disk is full.",
  failing: "The site is not answering properly.",
  "shut out": "You are signed out or no longer a member, or the group has closed or switched game nights off.",
};

export function drawSignal({ trouble, waiting, isFragile, ending }) {
  const taps = waiting === 1 ? "1 tap is" : `${waiting} taps are`;
  const words = [
    TROUBLES[trouble],
    trouble && (waiting ? `${taps} waiting on this phone, and will be sent.` : "Taps will wait on this phone."),
    trouble && isFragile && "Keep this page open: this browser will not store them.",
    ending && waiting && `${ending} once every tap is sent.`,
    ending && !waiting && trouble && `${ending} once the site answers.`,
  ].filter(Boolean);
  byId("signal").hidden = !words.length;
  write(byId("signal").querySelector("span"), words.join(" "));
  byId("signal").querySelector("a").hidden = trouble !== "shut out";
}

export function drawRefused(taps) {
  const list = byId("refused").querySelector("ul");
  const lines = taps.map((tap) => `${tap.words}. ${tap.refused}`);
  byId("refused").hidden = !taps.length;
  if (list.textContent !== lines.join("")) list.replaceChildren(...lines.map((line) => element("li", line)));
}
