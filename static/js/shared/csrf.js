// Signing in again changes the CSRF token, so a form that was left open takes it from the cookie.

const FIELD = "csrfmiddlewaretoken";

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

document.addEventListener("submit", ({ target }) => {
  const field = /** @type {HTMLFormElement} */ (target).elements.namedItem(FIELD);
  if (field instanceof HTMLInputElement) field.value = csrfToken() ?? field.value;
});
document.addEventListener("htmx:configRequest", (event) => {
  const { parameters } = /** @type {CustomEvent} */ (event).detail;
  if (parameters[FIELD]) parameters[FIELD] = csrfToken() ?? parameters[FIELD];
});
