// Picking a game brings back the categories it remembers.

const form = document.querySelector("form.start-sheet");
const layouts = JSON.parse(document.getElementById("layouts").textContent);
const { game, layout, categories, layout_chosen: layoutChosen } = form.elements;
const remembered = () => layouts.find((each) => each.game.toLowerCase() === game.value.trim().toLowerCase());
let shown = remembered();
if ("posted" in document.body.dataset || layout.value !== (shown?.inUse ? "categories" : "rounds")) layoutChosen.value = "yes";

function recall() {
  const found = remembered();
  if (found === shown) return;
  // Categories that somebody has typed are theirs to keep.
  if (!categories.value || categories.value === shown?.categories.join("\n")) {
    categories.value = found?.categories.join("\n") ?? "";
    if (!layoutChosen.value) layout.value = found?.inUse ? "categories" : "rounds";
  }
  shown = found;
}

form.addEventListener("click", ({ target }) => {
  if (target.name === "layout") layoutChosen.value = "yes";
});
form.addEventListener("keep:restoring", ({ detail: kept }) => {
  game.value = kept.get("game");
  shown = remembered();
});

// On the document, so that the form's own listeners have filled in the game by then.
document.addEventListener("click", recall);
document.addEventListener("input", recall);
