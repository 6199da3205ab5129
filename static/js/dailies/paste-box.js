// Shows the answer to a paste, and clears the box of what was saved but not of what was typed since.

const form = /** @type {HTMLFormElement} */ (document.getElementById("paste-form"));
const box = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("text"));
const picker = form.elements.namedItem("player");
const byHand = /** @type {HTMLAnchorElement} */ (document.getElementById("enter-by-hand"));
let sent = "";

form.addEventListener("htmx:beforeRequest", () => {
  sent = box.value;
});

form.addEventListener("pasted", (event) => {
  const { isDone } = /** @type {CustomEvent<{isDone: boolean}>} */ (event).detail;
  if (!isDone) return;
  box.value = box.value.replace(sent, "").trimStart();
  form.dispatchEvent(new Event(box.value ? "input" : "keep:saved", { bubbles: true }));
});

// Below ten tiles, the answer would be out of sight behind the bar.
document.getElementById("paste-questions")?.addEventListener("htmx:afterSettle", () => {
  const answer = document.querySelector("#paste-questions > *, #paste-explanations li");
  answer?.scrollIntoView({ block: "nearest" });
});

// A result typed instead is still for the player who was picked.
if (picker instanceof HTMLSelectElement) {
  form.addEventListener("change", () => {
    byHand.search = new URLSearchParams({ player: picker.value }).toString();
  });
}
