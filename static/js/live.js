// A live sheet. Every tap goes into the outbox and shows at once. One loop, with one request in
// flight at a time, sends what is waiting or else asks whether anything has changed.

import { drawRefused, drawSheet, drawSignal, inWords, showCurrentLine } from "./live-draw.js";
import { Outbox } from "./live-outbox.js";
import { abs, parse, plain, tally } from "./live-tally.js";

const POLL_MS = 2000;
const SLOW_MS = 2000;
const PATIENCE_MS = 8000;
const TAPS_AT_ONCE = 100;

const sheet = document.querySelector(".sheet");
const scorers = [...sheet.querySelectorAll(".scorer")];
const outbox = new Outbox(sheet.dataset.address);
let state = JSON.parse(document.getElementById("sheet-state").textContent);
let line = Number(sheet.dataset.line);
let trouble = null;
let isFinishing = false;
let isSyncing = false;
let timer;

function draw() {
  drawSheet(state, tally(state, outbox.waiting), line);
  drawRefused(outbox.refused);
  drawStatus();
}

function drawStatus() {
  drawSignal({ trouble, waiting: outbox.waiting.length, isFragile: outbox.isFragile, isFinishing });
}

// Talking to the server

function request(taps) {
  const options = { redirect: "manual", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
  if (!taps.length) return fetch(`${sheet.dataset.sync}?version=${state.version}`, options);
  // From the cookie, since signing in again in another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return fetch(sheet.dataset.sync, { ...options, method: "POST", headers, body: JSON.stringify(taps) });
}

/** Returns what went wrong, if anything. A tap leaves the outbox only on the server's word. */
async function exchange() {
  const taps = outbox.waiting.slice(0, TAPS_AT_ONCE);
  const response = await request(taps).catch(() => null);
  if (!response) return "offline";
  if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) return "shut out";
  if (response.status === 204) return null;
  const answer = response.ok && (await response.json().catch(() => null));
  if (!answer?.state) return "failing";
  state = answer.state;
  for (const tap of taps) {
    const refused = answer.refused[tap.key];
    if (refused) {
      outbox.put({ ...tap, refused });
      isFinishing = false;
    } else outbox.remove(tap);
  }
  draw();
  return null;
}

async function sync() {
  if (isSyncing) return;
  clearTimeout(timer);
  isSyncing = true;
  timer = setTimeout(() => {
    trouble ??= "slow";
    drawStatus();
  }, SLOW_MS);
  try {
    do trouble = await exchange();
    while (!trouble && outbox.waiting.length);
  } finally {
    isSyncing = false;
    clearTimeout(timer);
    const isWatching = !document.hidden && state.status !== "finished";
    if (isWatching || outbox.waiting.length) timer = setTimeout(sync, POLL_MS);
  }
  if (isFinishing && !trouble) {
    isFinishing = false;
    location.assign(document.getElementById("finish").href);
  }
  drawStatus();
}

// Taps

function tap(details, words) {
  isFinishing = false;
  outbox.add({ ...details, words });
  draw();
  sync();
}

/** Scores what is typed in a row, or else 1. False if it cannot be read. */
function score(form, { minus = false } = {}) {
  const box = form.elements.amount;
  let units;
  try {
    units = parse(box.value.trim() || "1");
  } catch (error) {
    complain(form, error.message);
    box.focus();
    return false;
  }
  complain(form, "");
  box.value = "";
  const change = { kind: "score", seat: scorers.indexOf(form), line, amount: plain(minus ? -abs(units) : units) };
  tap(change, inWords(state, change));
  return true;
}

function complain(form, message) {
  form.querySelector(".errorlist").textContent = message;
  form.elements.amount.ariaInvalid = message ? "true" : null;
}

const isTyped = (form) => Boolean(form.elements.amount.value.trim());
// Moving on must not lose amounts that were typed down the column and never added.
const addTyped = () => scorers.filter(isTyped).every((form) => score(form));

function goToLine(wanted) {
  line = wanted;
  history.replaceState(null, "", `?line=${line}`);
  draw();
  showCurrentLine();
}

for (const [seat, form] of scorers.entries()) {
  const box = form.elements.amount;
  box.inputMode = "decimal";
  box.enterKeyHint = "next";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isEnter = !event.submitter || event.submitter.hidden;
    const wasTyping = document.activeElement === box && isTyped(form);
    if (isEnter && !isTyped(form)) scorers[seat + 1]?.elements.amount.focus();
    else if (score(form, { minus: event.submitter?.name === "minus" }) && wasTyping) {
      // The number pad stays open, for the next player's score.
      if (scorers[seat + 1]) scorers[seat + 1].elements.amount.focus();
      else box.blur();
    }
  });
  box.addEventListener("input", () => complain(form, ""));
  form.addEventListener("mousedown", (event) => {
    if (event.target.closest("button") && document.activeElement === box) event.preventDefault();
  });
  form.querySelector(".keys").addEventListener("click", ({ target }) => {
    if (target.dataset.type) box.setRangeText(target.dataset.type, box.selectionStart, box.selectionEnd, "end");
  });
}

function on(id, type, act) {
  document.getElementById(id).addEventListener(type, (event) => {
    event.preventDefault();
    act(event);
  });
}

for (const [kind, stack] of [["undo", "done"], ["redo", "undone"]]) {
  on(kind, "submit", ({ target }) => {
    const change = tally(state, outbox.waiting)[stack].at(-1);
    if (change) tap({ kind, target: change.key }, `${target.textContent.trim()} ${inWords(state, change)}`);
  });
}
on("lines", "click", ({ target, currentTarget }) => {
  if (target.matches(".chip")) goToLine([...currentTarget.children].indexOf(target) + 1);
});
on("next", "click", () => addTyped() && goToLine(line + 1));
on("finish", "click", () => {
  isFinishing = addTyped();
  drawStatus();
  sync();
});
on("dismiss", "click", () => {
  for (const refused of outbox.refused) outbox.remove(refused);
  draw();
});
on("resend", "click", () => {
  for (const refused of outbox.refused) outbox.put({ ...refused, refused: "" });
  draw();
  sync();
});

for (const type of ["online", "offline", "pageshow"]) addEventListener(type, sync);
document.addEventListener("visibilitychange", sync);
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => outbox.isFragile && event.preventDefault());

draw();
showCurrentLine();
sync();
