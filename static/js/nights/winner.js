// Asks the server who wins whenever the record form's values change, and never leaves an old answer up.

const panel = /** @type {HTMLElement} */ (document.getElementById("winner"));
const form = /** @type {HTMLFormElement} */ (panel.closest("form"));
let asked = "";

function ask() {
  const values = JSON.stringify([...new FormData(form)]);
  if (values === asked) return;
  asked = values;
  panel.ariaBusy = "true";
  form.dispatchEvent(new Event("edited"));
}

panel.addEventListener("htmx:afterRequest", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.successful) panel.ariaBusy = "false";
});
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  panel.addEventListener(name, () => {
    panel.textContent = "The winner will show here once the site answers.";
    panel.ariaBusy = "false";
  });
}

// On the document, so that the form's own listeners have had their turn.
for (const name of ["input", "change", "click"]) document.addEventListener(name, ask);
// A correction opens with a result in it.
if (form.querySelector("[name=version][value]")) addEventListener("load", ask);
else asked = JSON.stringify([...new FormData(form)]);
