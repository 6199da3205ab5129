// Keeps what is entered in a <form data-keep> until it has been saved, and puts it back after a
// reload, Back or a new sign-in.
//
// A form with rows of its own making listens for "keep:restoring", whose `detail` is the kept
// values as URLSearchParams, and adds the rows that they need. "change" follows once they are filled.

import { failed, succeeded } from "./failures.js";
import { keepForm, keptForms } from "./kept-store.js";

const SENT = "sent-form";
// The page's own are the ones that hold now.
const NOT_KEPT = ["csrfmiddlewaretoken", "warnings_key"];

const { account } = document.body.dataset;
const name = `${account} ${location.pathname}${location.search}`;
const isReply = "posted" in document.body.dataset;

/** @param {HTMLFormElement} form */
function valuesOf(form) {
  const entered = [...new FormData(form)].filter(([field]) => !NOT_KEPT.includes(field));
  return /** @type {[string, string][]} */ (entered);
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} values
 */
function fill(form, values) {
  form.dispatchEvent(new CustomEvent("keep:restoring", { detail: values }));
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll(":is(input, select, textarea)[name]")
  );
  for (const control of controls) {
    if (["checkbox", "radio"].includes(control.type)) {
      control.checked = values.getAll(control.name).includes(control.value);
    } else control.value = values.get(control.name) ?? control.value;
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
  if (isReply) keepForm(localStorage, Date.now(), name, valuesOf(form));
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

// A form that saves is answered with a redirect. One that does not comes back, or asks for a sign-in.
function forgetIfSaved() {
  const sent = sessionStorage.getItem(SENT);
  sessionStorage.removeItem(SENT);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (sent && account && arrival?.redirectCount) keepForm(localStorage, Date.now(), sent, null);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-discard]")) {
    keepForm(localStorage, Date.now(), name, null);
  }
});

// By then, the page's other modules have set their forms up.
document.addEventListener("DOMContentLoaded", () => {
  forgetIfSaved();
  const form = document.querySelector("form[data-keep]");
  if (!(form instanceof HTMLFormElement)) return;
  if (!isReply) restore(form);
  watch(form);
  holdWhileOffline(form);
});
