// The player's choices about the board, which this browser remembers.

const KEY = "backgammon-settings";

export const settings = {
  isHomeLeft: false,
  mayStandUpright: true,
  rolls: true,
  forced: true,
  "bear-off": false,
  goesOn: true,
};

/**
 * Reads them, and ties each to the checkbox of its name.
 * @param {HTMLElement} form
 * @param {() => void} changed
 */
export function keepSettings(form, changed) {
  try {
    Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Without the browser's storage, they last as long as the page.
  }
  for (const box of form.querySelectorAll("input")) {
    const name = /** @type {keyof typeof settings} */ (box.name);
    box.checked = settings[name];
    box.addEventListener("change", () => {
      settings[name] = box.checked;
      changed();
      localStorage.setItem(KEY, JSON.stringify(settings));
    });
  }
}
