// A live sheet. Every tap goes into the outbox and shows at once. One loop, with one request in
// flight at a time, sends what is waiting or else asks whether anything has changed.

import { drawRefused, drawSheet, drawSignal, drawTimer, inWords, showCurrentLine } from "./live-draw.js";
import { Outbox } from "./live-outbox.js";
import { abs, parse, plain, tally } from "./live-tally.js";
import { ignoreDoubleTap } from "./nights/double-tap.js";
import { SheetCopy } from "./nights/sheet-copy.js";
import { readTimer } from "./nights/timer.js";
import { keepTyped, typedUnder } from "./nights/typed-amounts.js";
import { watch } from "./shared/nudges.js";

const POLL_MS = 2000;
const SLOW_MS = 2000;
const PATIENCE_MS = 8000;
const TICK_MS = 500;
// A response is dated only to the second, and takes a while to come.
const CLOCK_SLACK_MS = 3000;
const TAPS_AT_ONCE = 100;

const sheet = document.querySelector(".sheet");
// By seat. Those who share a team's row, or were taken off the sheet, leave gaps.
const [scorers, boxes, seats] = [[], [], []];
for (const row of sheet.querySelectorAll(".scorer")) {
  const seat = Number(row.dataset.seat);
  [scorers[seat], boxes[seat]] = [row, row.querySelector("input")];
  seats.push(seat);
}
const boxAfter = (seat) => boxes[seats.find((each) => each > seat)];
const copy = new SheetCopy(sheet.dataset.address, sheet.dataset.worker, sheet.dataset.files);
const outbox = new Outbox(sheet.dataset.address);
let state = JSON.parse(document.getElementById("sheet-state").textContent);
// The copy that is shown with no signal was drawn for whichever line was latest at the time.
const askedLine = Number(new URLSearchParams(location.search).get("line"));
const isLine = Number.isInteger(askedLine) && askedLine >= 1 && askedLine <= state.lastLine;
let line = isLine ? askedLine : state.isCopy ? tally(state, []).latestLine : Number(sheet.dataset.line);
// How far the server's clock is ahead of this phone's.
let clockError = state.clockError ?? 0;
let isKept = false;
let trouble = null;
// Finish or Abandon, while it waits for the taps before it: { verb, go }.
let ending = null;
let hasLateTaps = false;
let revision = sheet.dataset.revision;
const newVisit = () => Math.random().toString(36).slice(2);
let visit = newVisit();
let syncing = null;
let timer;
let isLeaving = false;

function draw() {
  drawSheet(state, tally(state, outbox.waiting), line);
  drawRefused(outbox.refused);
  drawStatus();
  tick();
}

function tick() {
  const taps = outbox.waiting.map(({ kind, at = Date.now() }) => ({ kind, at: at + clockError }));
  drawTimer(readTimer(state.timer, taps, Date.now() + clockError));
}

function drawStatus() {
  drawSignal({ trouble, waiting: outbox.waiting.length, isFragile: outbox.isFragile, ending: ending?.verb });
}

// Talking to the server

function request(taps) {
  const options = { redirect: "manual", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
  // `table` says that this page can cope with people coming and going.
  const address = `${sheet.dataset.sync}?table&visit=${visit}`;
  if (!taps.length) return fetch(`${address}&version=${state.version}&revision=${revision}`, options);
  // From the cookie, since signing in again in another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const body = JSON.stringify(taps.map(({ at = Date.now(), ...tap }) => ({ ...tap, waited: Date.now() - at })));
  return fetch(address, { ...options, method: "POST", headers, body });
}

function setClock(response) {
  const error = Date.parse(response.headers.get("Date")) - Date.now();
  if (Math.abs(error - clockError) > CLOCK_SLACK_MS) clockError = error;
}

function keepCopy() {
  isKept = state.status === "open";
  return isKept ? copy.keep({ ...state, clockError, isCopy: true }) : copy.drop();
}

/** Returns what went wrong, if anything. A tap leaves the outbox only on the server's word. */
async function exchange() {
  const taps = outbox.waiting.slice(0, TAPS_AT_ONCE);
  const response = await request(taps).catch(() => null);
  if (!response) return "offline";
  if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) {
    isKept = false;
    await copy.drop();
    return "shut out";
  }
  if (response.ok) setClock(response);
  if (response.status === 204) {
    if (!isKept) await keepCopy();
    return null;
  }
  if (response.headers.has("Outage")) return response.headers.get("Outage");
  const answer = response.ok && (await response.json().catch(() => null));
  if (!answer?.state) return "failing";
  ({ state, revision } = answer);
  // First, so that a tap is always in the outbox or the copy.
  await keepCopy();
  for (const tap of taps) {
    const refused = answer.refused[tap.key];
    // The server keeps a late tap, and has a page for dealing with it.
    const isLate = answer.late.includes(tap.key);
    if (refused && !isLate) outbox.put({ ...tap, refused });
    else outbox.remove(tap);
    if (refused) ending = null;
    hasLateTaps ||= isLate;
  }
  if (state.status !== "open") sendTypedLate();
  draw();
  return null;
}

const sync = () => (syncing ??= exchangeAll());

async function exchangeAll() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    trouble ??= "slow";
    drawStatus();
  }, SLOW_MS);
  try {
    do trouble = await exchange();
    while (!trouble && outbox.waiting.length);
  } finally {
    syncing = null;
    clearTimeout(timer);
    if ((trouble && !document.hidden) || outbox.waiting.length) timer = setTimeout(sync, POLL_MS);
  }
  if (!trouble) {
    const go = hasLateTaps ? () => location.assign(sheet.dataset.late) : ending?.go;
    [ending, hasLateTaps] = [null, false];
    if (go) go();
    else showNewTable();
  }
  drawStatus();
}

// Who is at the table decides the rows and what a win is worth, which the server draws.
function showNewTable() {
  const isTyping = boxes.includes(document.activeElement);
  if (state.table !== sheet.dataset.table && !isTyping && !isLeaving) location.reload();
}

// Taps

function tap(details, words) {
  ending = null;
  outbox.add({ ...details, words, at: Date.now() });
  showLineInAddress();
  draw();
  sync();
}

const isTyped = (seat) => Boolean(boxes[seat].value.trim());
const typedSeats = () => seats.filter(isTyped);
const keep = () => keepTyped({ sheet: sheet.dataset.address, line, amounts: Array.from(boxes, (box) => box?.value ?? "") });

/** What is typed in a row, or else 1. Null, with the reason beside it, if it cannot be read. */
function read(seat) {
  try {
    return parse(isTyped(seat) ? boxes[seat].value : "1");
  } catch (error) {
    complain(seat, error.message);
    return null;
  }
}

/** Scores these rows, or none of them if one cannot be read. */
function score(chosen, { minus = false } = {}) {
  const amounts = chosen.map(read);
  if (amounts.includes(null)) {
    boxes[chosen[amounts.indexOf(null)]].focus();
    return false;
  }
  for (const [index, seat] of chosen.entries()) {
    const change = { kind: "score", seat, line, amount: plain(minus ? -abs(amounts[index]) : amounts[index]) };
    clear(seat);
    tap(change, inWords(state, change));
  }
  return true;
}

function clear(seat) {
  boxes[seat].value = "";
  complain(seat, "");
  keep();
}

function complain(seat, message) {
  scorers[seat].querySelector(".errorlist").textContent = message;
  boxes[seat].ariaInvalid = message ? "true" : null;
}

// A sheet that ends hides its boxes, and what was typed in them must not go unseen.
function sendTypedLate() {
  for (const seat of typedSeats()) {
    if (score([seat])) continue;
    outbox.add({ words: state.names[seat], refused: scorers[seat].querySelector(".errorlist").textContent });
    clear(seat);
  }
}

function step(seat, options) {
  const [wasTyped, wasFocused] = [isTyped(seat), document.activeElement === boxes[seat]];
  if (!score([seat], options) || !wasTyped) return;
  ignoreDoubleTap();
  if (!wasFocused) return;
  // The number pad stays open, for the next player's score.
  if (boxAfter(seat)) boxAfter(seat).focus();
  else boxes[seat].blur();
}

function takeBack(kind, stack) {
  const change = tally(state, outbox.waiting)[stack].at(-1);
  if (change) tap({ kind, target: change.key }, `${document.getElementById(kind).textContent} ${inWords(state, change)}`);
}

// The button that chooses at random lists every seat.
function chooseStarter(...among) {
  const seat = among[Math.floor(Math.random() * among.length)];
  tap(among.length ? { kind: "starter", seat } : { kind: "no-starter" }, `${state.people[seat] ?? "Nobody"} starts`);
  const picker = document.getElementById("starter");
  picker.open = false;
  picker.querySelector("summary").focus();
  ignoreDoubleTap();
}

const showLineInAddress = () => history.replaceState(null, "", `?line=${line}`);

// Amounts that were typed down the column and never added belong to the line being left.
function goToLine(wanted) {
  if (wanted === line || !score(typedSeats())) return;
  ignoreDoubleTap();
  line = wanted;
  showLineInAddress();
  draw();
  showCurrentLine();
}

function end(verb, go) {
  if (!score(typedSeats())) return;
  ignoreDoubleTap();
  ending = { verb, go };
  drawStatus();
  sync();
}

// By the first word of a button's value. `Press` in live/forms.py does the same with no script.
const PRESSES = {
  add: (seat) => step(seat),
  take: (seat) => step(seat, { minus: true }),
  enter() {
    const seat = boxes.indexOf(document.activeElement);
    if (seat >= 0 && isTyped(seat)) step(seat);
    else boxAfter(seat)?.focus();
  },
  undo: () => takeBack("undo", "done"),
  redo: () => takeBack("redo", "undone"),
  pause: () => tap({ kind: "pause" }, "Pause the timer"),
  resume: () => tap({ kind: "resume" }, "Resume the timer"),
  starter: chooseStarter,
  "no-starter": chooseStarter,
  line: goToLine,
  finish: () => end("Finishing", () => location.assign(sheet.dataset.finish)),
};

for (const seat of seats) {
  const [row, box] = [scorers[seat], boxes[seat]];
  box.inputMode = "decimal";
  box.enterKeyHint = "next";
  box.addEventListener("input", () => {
    ending = null;
    complain(seat, "");
    keep();
    drawStatus();
  });
  row.addEventListener("mousedown", (event) => {
    if (event.target.closest("button") && document.activeElement === box) event.preventDefault();
  });
  row.querySelector(".keys").addEventListener("click", ({ target }) => {
    if (target.dataset.type) box.setRangeText(target.dataset.type, box.selectionStart, box.selectionEnd, "end");
    keep();
  });
}

function on(id, type, act) {
  document.getElementById(id).addEventListener(type, (event) => {
    event.preventDefault();
    act(event);
  });
}

on("scores", "submit", ({ submitter }) => {
  const [action, ...subjects] = (submitter?.value ?? "enter").split(" ");
  PRESSES[action](...subjects.map(Number));
});
on("abandon", "submit", ({ target }) => end("Abandoning", () => target.submit()));
on("dismiss", "click", () => {
  for (const refused of outbox.refused) outbox.remove(refused);
  draw();
});
on("resend", "click", () => {
  for (const refused of outbox.refused) outbox.put({ ...refused, refused: "" });
  draw();
  sync();
});

function restoreTyped() {
  const [typed] = typedUnder(sheet.dataset.address);
  line = typed?.line ?? line;
  for (const seat of seats) boxes[seat].value = typed?.amounts[seat] ?? "";
  keep(); // less any for somebody who has been taken off the sheet
  if (state.status !== "open") sendTypedLate();
}

// Back may bring the page as it was left, with amounts that have since been added.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  [visit, isLeaving] = [newVisit(), false];
  restoreTyped();
  draw();
});
// So that a phone which has closed the sheet is not taken for one that is out of touch.
addEventListener("pagehide", () => {
  if (outbox.waiting.length || typedSeats().length) return;
  fetch(`${sheet.dataset.sync}?leaving&visit=${visit}`, { keepalive: true, cache: "no-store" }).catch(() => null);
});
for (const type of ["online", "offline", "pageshow"]) addEventListener(type, sync);
document.addEventListener("visibilitychange", () => (!document.hidden || outbox.waiting.length) && sync());
watch({
  topics: [sheet.dataset.topic, "group"],
  pollMs: POLL_MS,
  restMs: 0,
  async refresh(version) {
    if (state.status === "finished") return true;
    // A request that is already on its way may have been answered before the change.
    await syncing;
    if (version > state.version) await sync();
    return true;
  },
});
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => {
  if (outbox.isFragile) event.preventDefault();
  else isLeaving = true;
});
sheet.addEventListener("focusout", () => state.table !== sheet.dataset.table && sync());
setInterval(tick, TICK_MS);

// An earlier release left late taps on the phone, with nothing to do but dismiss them.
for (const refused of state.status === "open" ? [] : outbox.refused) {
  if (refused.refused.startsWith("The sheet had been")) outbox.put({ ...refused, refused: "" });
}
// Somebody may have typed before this script arrived.
if (typedSeats().length) keep();
else restoreTyped();
draw();
showCurrentLine();
sync();
