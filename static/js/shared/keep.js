// Keeps what is entered in a <form data-keep> until it has been saved, and puts it back after a
// reload, Back or a new sign-in. `data-keep="note unrated"` keeps those fields alone.
//
// A form with rows of its own making listens for "keep:restoring", whose `detail` is the kept
// values as URLSearchParams, and adds the rows that they need. "change" follows once they are filled.
//
// A form that is saved without a redirect says so: it comes back empty with `data-saved`, or, if
// htmx sends it, is given a "keep:saved" event.

import { failed, succeeded } from "./failures.js";
import { keepForm, keptForms } from "./kept-store.js";

const SENT = "sent-form";
// The page's own are the ones that hold now.
const NOT_KEPT = ["csrfmiddlewaretoken", "warnings_key"];

const { account } = document.body.dataset;
const name = `${account} ${location.pathname}${location.search}`;
const isPosted = "posted" in document.body.dataset;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/** @param {HTMLFormElement} form */
function keptControls(form) {
  const only = form.dataset.keep?.split(" ").filter(Boolean) ?? [];
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll(":is(input, select, textarea)[name]:not([type=password], [type=file])")
  );
  return [...controls].filter(({ name }) =>
    only.length ? only.includes(name) : !NOT_KEPT.includes(name),
  );
}

/** @param {HTMLFormElement} form */
function valuesOf(form) {
  const fields = new Set(keptControls(form).map((control) => control.name));
  const entered = [...new FormData(form)].filter(([field]) => fields.has(field));
  return /** @type {[string, string][]} */ (entered);
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} values
 */
function fill(form, values) {
  form.dispatchEvent(new CustomEvent("keep:restoring", { detail: values }));
  for (const control of keptControls(form)) {
    const { checked, value } = control;
    if (["checkbox", "radio"].includes(control.type)) {
      control.checked = values.getAll(control.name).includes(value);
    } else control.value = values.get(control.name) ?? value;
    // What is put back will be saved, so it must not be folded out of sight.
    if (control.checked !== checked || control.value !== value) {
      control.closest("details")?.setAttribute("open", "");
    }
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const kept = keptForms(localStorage, Date.now())[name];
  if (!kept) return;
  fill(form, new URLSearchParams(kept.values));
  const notice = /** @type {HTMLTemplateElement} */ (document.getElementById("kept-notice"));
  form.before(notice.content.cloneNode(true));
}

/** @param {string} formName */
const forget = (formName) => keepForm(localStorage, Date.now(), formName, null);

/** @param {HTMLFormElement} form */
function watch(form) {
  let last = JSON.stringify(valuesOf(form));
  const keep = () => {
    const values = valuesOf(form);
    if (JSON.stringify(values) !== last) keepForm(localStorage, Date.now(), name, values);
    last = JSON.stringify(values);
  };
  // On the document, so that the form's own listeners have had their turn.
  for (const event of ["input", "change", "click"]) document.addEventListener(event, keep);
  form.addEventListener("keep:saved", () => {
    forget(name);
    last = JSON.stringify(valuesOf(form));
    document.querySelector(".notice.kept")?.remove();
  });
}

/**
 * With no signal, sending would leave the form for the browser's error page. The site may still be
 * in reach, on this machine or its network, so ask it.
 * @param {HTMLFormElement} form
 */
function holdWhileOffline(form) {
  let isInReach = false;
  form.addEventListener("submit", async (event) => {
    if (navigator.onLine || isInReach) return sessionStorage.setItem(SENT, name);
    event.preventDefault();
    const retry = () => form.requestSubmit(event.submitter);
    isInReach = await fetch("/healthz").then(Boolean, () => false);
    if (!isInReach) return failed(form, { status: 0, retry, isRead: false });
    succeeded(form);
    retry();
  });
}

/**
 * A form that was sent is answered with a redirect, or comes back, perhaps at another address.
 * Any other answer, such as a request to sign in, leaves it kept.
 * @param {boolean} hasForm
 */
function forgetIfAnswered(hasForm) {
  const sent = sessionStorage.getItem(SENT);
  sessionStorage.removeItem(SENT);
  // The page that says the site is busy sends the form again, and that answer counts instead.
  const resend = document.getElementById("resend");
  if (sent) resend?.addEventListener("submit", () => sessionStorage.setItem(SENT, sent));
  if (sent && account && (arrival?.redirectCount || (isPosted && hasForm))) forget(sent);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-discard]")) forget(name);
});

// By then, the page's other modules have set their forms up.
document.addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form[data-keep]");
  forgetIfAnswered(Boolean(form));
  if (!(form instanceof HTMLFormElement)) return;
  // A reply that is reloaded shows what was sent, and more may have been entered since.
  const isFreshReply = isPosted && arrival?.type === "navigate";
  if (!isFreshReply) restore(form);
  else if (!("saved" in form.dataset)) keepForm(localStorage, Date.now(), name, valuesOf(form));
  watch(form);
  // htmx stays on the page, and reports its own failures.
  if (!form.hasAttribute("hx-post")) holdWhileOffline(form);
});
