// A button with data-share="ID" offers that box's text to the phone's share sheet, or copies it.

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-share]");
  if (!(button instanceof HTMLElement)) return;
  const box = /** @type {HTMLTextAreaElement} */ (
    document.getElementById(String(button.dataset.share))
  );
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    await navigator.share({ text: box.value }).catch(() => null);
    return;
  }
  box.closest("details")?.setAttribute("open", "");
  box.select();
  // The clipboard API exists only over HTTPS, and a site on a home network may not have that.
  const isCopied = await navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  if (isCopied || document.execCommand("copy")) button.textContent = "Copied";
});
