// Buttons that answer as a finger lands, without waiting for the click.

/**
 * @param {HTMLElement} button
 * @param {(pointer: PointerEvent | null) => void} press null from a keyboard or a screen reader
 */
export function onPress(button, press) {
  // Some screen readers send a pointer's events as well as a click.
  let wasPointedAt = false;
  button.addEventListener("pointerdown", (event) => {
    wasPointedAt = true;
    if (event.button === 0) press(event);
  });
  button.addEventListener("keydown", () => {
    wasPointedAt = false;
  });
  button.addEventListener("click", (event) => {
    if (event.detail === 0 && !wasPointedAt) press(null);
    wasPointedAt = false;
  });
  // With the focus, it would take the next Enter for itself.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  return button;
}
