// Clears the paste box of what has been saved, and keeps whatever was typed since it was sent.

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

// A result typed instead is still for the player who was picked.
if (picker instanceof HTMLSelectElement) {
  form.addEventListener("change", () => {
    byHand.search = new URLSearchParams({ player: picker.value }).toString();
  });
}
