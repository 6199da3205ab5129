// The record form's optional part: a role for each player at the table, and what the game offers.

/** @typedef {Record<"variants" | "roles" | "expansions", [string, string[]][]>} Offers */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("details").closest("form"));
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const key = (/** @type {string} */ name) => name.trim().toLowerCase();
const [rows, chips] = [byId("role-rows"), byId("expansion-chips")];
/** @type {Offers} */
const offers = JSON.parse(byId("offers-by-game").textContent ?? "");
let offeredFor = "";
let isRestoring = false;
/** @type {Record<"variants" | "expansions", string[]>} */
const setAside = { variants: [], expansions: [] };

function nameBoxes() {
  const boxes = form.querySelectorAll('[name^="seats-"][name$="-name"]');
  return /** @type {HTMLInputElement[]} */ ([...boxes]);
}

/**
 * The role's row for a player's name box, which is added if there is none.
 * @param {HTMLInputElement} nameBox
 * @returns {HTMLElement}
 */
function rowFor(nameBox) {
  const [, number] = nameBox.name.split("-");
  const row = rows.querySelector(`[data-seat="seats-${number}"]`);
  if (row instanceof HTMLElement) return row;
  const blank = byId("blank-role").innerHTML;
  rows.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", number));
  return /** @type {HTMLElement} */ (rows.lastElementChild);
}

function followPlayers() {
  const boxes = nameBoxes();
  for (const [position, box] of boxes.entries()) {
    const row = rowFor(box);
    const [role, started] = row.querySelectorAll("input");
    // A removed player's row is used again for the next, who must not inherit these.
    if (!box.value && box.closest("[hidden]")) [role.value, started.checked] = ["", false];
    row.hidden = !box.value.trim();
    row.children[0].textContent = box.value;
    role.ariaLabel = `Role: ${box.value}`;
    started.ariaLabel = `Started: ${box.value}`;
    const inItsPlace = rows.querySelectorAll(".role-row")[position];
    if (inItsPlace !== row) inItsPlace.before(row);
  }
  rows.hidden = !boxes.some((box) => box.value.trim());
}

/** @param {keyof Offers} kind */
const offered = (kind, game = offeredFor) =>
  offers[kind].find(([name]) => key(name) === game)?.[1] ?? [];
const typedExpansions = () => field("expansions").value.split("\n").filter(key);

/** @param {string} name */
function expansionChip(name) {
  const chip = document.createElement("button");
  Object.assign(chip, { type: "button", className: "chip", textContent: name });
  chip.addEventListener("click", () => {
    const typed = typedExpansions();
    const others = typed.filter((each) => key(each) !== key(name));
    const wanted = others.length < typed.length ? others : [...typed, name];
    field("expansions").value = wanted.join("\n");
  });
  return chip;
}

/**
 * Sets aside what is the earlier game's alone, and brings back what is this game's.
 * @param {keyof typeof setAside} kind
 * @param {string[]} entered
 * @param {string} earlier
 */
function forThisGame(kind, entered, earlier) {
  const [ours, theirs] = [offeredFor, earlier].map((game) => offered(kind, game).map(key));
  const isOurs = (/** @type {string} */ name) => ours.includes(key(name));
  const foreign = entered.filter((name) => theirs.includes(key(name)) && !isOurs(name));
  const back = setAside[kind].filter(isOurs);
  setAside[kind] = [...setAside[kind].filter((name) => !isOurs(name)), ...foreign];
  return [...new Set([...entered.filter((name) => !foreign.includes(name)), ...back])];
}

/**
 * Left in the form, the earlier game's expansions would be added to this one's on the shelf.
 * @param {string} earlier
 */
function leaveGame(earlier) {
  field("expansions").value = forThisGame("expansions", typedExpansions(), earlier).join("\n");
  // In a correction, the variant was played whichever game was named.
  if (field("version").value) return;
  const variant = field("variant");
  variant.value = forThisGame("variants", [variant.value].filter(key), earlier)[0] ?? "";
}

function followGame() {
  if (key(field("game").value) !== offeredFor) {
    const earlier = offeredFor;
    offeredFor = key(field("game").value);
    if (!isRestoring) leaveGame(earlier);
    for (const kind of /** @type {const} */ (["variants", "roles"])) {
      byId(kind).replaceChildren(...offered(kind).map((name) => new Option("", name)));
    }
    chips.replaceChildren(...offered("expansions").map(expansionChip));
    chips.hidden = !chips.children.length;
  }
  const typed = typedExpansions().map(key);
  for (const chip of chips.children) {
    chip.ariaPressed = String(typed.includes(key(chip.textContent ?? "")));
  }
}

function follow() {
  followPlayers();
  followGame();
  isRestoring = false;
}

// On the document, so that the form's own listeners have had their turn.
for (const name of ["input", "change", "click"]) document.addEventListener(name, follow);
form.addEventListener("keep:restoring", () => {
  isRestoring = true;
  for (const box of nameBoxes()) rowFor(box);
});
follow();
