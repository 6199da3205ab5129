// Gives a trial the browser's time zone, and says that the press was felt while it is set up.

for (const form of document.querySelectorAll("form[data-try]")) {
  const zone = /** @type {HTMLInputElement} */ (form.querySelector("[name=time_zone]"));
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const label = button.textContent;
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.addEventListener("submit", () => {
    button.textContent = "Setting up…";
  });
  // Back may bring the page as it was left.
  addEventListener("pageshow", () => {
    button.textContent = label;
  });
}
