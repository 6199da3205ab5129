// Finding, making and moving elements, for the games.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/** @type {MediaQueryList | undefined} kept, since each costs as much as an animation */
let lessMotion;

export function prefersLessMotion() {
  lessMotion ??= matchMedia("(prefers-reduced-motion: reduce)");
  return lessMotion.matches;
}

export const part = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Null and false remove an attribute.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === null || value === false) element.removeAttribute(name);
    // Setting even the same value has an SVG shape painted again.
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  return element;
}

/**
 * Leaves the same text alone, or it would be laid out again and a screen reader might repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * Does nothing for a reader who prefers less motion, so draw the end state separately.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} options
 */
export async function animate(element, keyframes, options) {
  if (prefersLessMotion()) return;
  await element.animate(keyframes, options).finished.catch(() => null);
}

/** @param {Element} element */
export const shake = (element) =>
  animate(element, { translate: ["0", "-8px", "7px", "-5px", "3px", "0"] }, { duration: 380 });

/**
 * A tap also moves an unseen mouse there, which the browser then looks under in every frame.
 * @param {TouchEvent} event the end of a touch that has been dealt with
 */
export function sendNoClick(event) {
  if (event.cancelable) event.preventDefault();
}

/** @param {string} text for a screen reader alone, through the page's #announced */
export function announce(text) {
  // A screen reader skips words that have not changed.
  const announced = part("announced");
  announced.textContent = announced.textContent === text ? `${text} ` : text;
}
