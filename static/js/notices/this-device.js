// Says how this browser stands with notices, and subscribes it when the button is pressed.

import { part } from "../shared/elements.js";

const card = part("this-device");
const form = /** @type {HTMLFormElement} */ (part("turn-on"));
const button = /** @type {HTMLButtonElement} */ (part("subscribe"));
const { key = "", worker = "", endpoint } = card.dataset;
const PATIENCE_MS = 20_000;

async function standing() {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // An iPad calls itself a Mac, but no Mac has a touch screen.
    const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints;
    return isApple ? "iphone" : "unable";
  }
  if (Notification.permission === "denied") return "blocked";
  const registration = await navigator.serviceWorker.getRegistration(worker);
  const subscription = await registration?.pushManager.getSubscription();
  return endpoint && subscription?.endpoint === endpoint ? "on" : "off";
}

async function showStanding() {
  const now = await standing().catch(() => "unable");
  for (const each of card.querySelectorAll("[data-when]")) {
    each.toggleAttribute("hidden", each.getAttribute("data-when") !== now);
  }
}

async function subscribe() {
  const registration = await navigator.serviceWorker.register(worker);
  // `serviceWorker.ready` would wait for ever, since this page is outside the worker's scope.
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active) {
    await new Promise((resolve) => starting.addEventListener("statechange", resolve));
  }
  // An old one may have ended at the service, or be for another account or key.
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** @returns {Promise<never>} */
const givingUp = () => new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));

/** @param {string} text */
function complain(text) {
  Object.assign(part("push-trouble"), { textContent: text, hidden: !text });
}

async function turnOn() {
  complain("");
  // First, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") {
    complain("The browser was not given permission. Press again, and choose Allow.");
    return showStanding();
  }
  const { endpoint, keys } = (await Promise.race([subscribe(), givingUp()])).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.querySelector(`[name=${name}]`)?.setAttribute("value", value ?? "");
  }
  form.requestSubmit();
}

button.addEventListener("click", async () => {
  button.disabled = true;
  await turnOn().catch(() =>
    complain("The browser could not reach its push service. Check your signal, and try again."),
  );
  button.disabled = false;
});
document.addEventListener("visibilitychange", showStanding);
showStanding();
