// Draws the positions that nobody plays: How to play's examples, and finished attempts.

/** @type {import("./contract.js").Shell} */
const NOBODY = {
  isPlayable: () => false,
  send: async () => false,
  keep() {},
  say() {},
  announce() {},
  draft: null,
};

for (const root of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll("[data-still]")
)) {
  const position = JSON.parse(root.textContent ?? "");
  root.replaceChildren();
  import(String(root.dataset.still)).then(({ draw }) =>
    draw(root, position.clues, NOBODY).show(position, false),
  );
}
