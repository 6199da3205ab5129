// A button with data-share="ID" offers that box's text to the phone's share sheet, or copies it.
// A download link with data-share-picture offers its picture, or else downloads it.

const COPIED_MS = 2500;

const hasShareSheet = () => Boolean(navigator.share) && matchMedia("(pointer: coarse)").matches;

/**
 * Whether the share sheet opened. Closing it without sending anything still counts.
 * @param {ShareData} data
 */
const offer = (data) =>
  navigator.share(data).then(
    () => true,
    (error) => ["AbortError", "InvalidStateError"].includes(error.name),
  );

/** @param {HTMLElement} button */
async function shareText(button) {
  const box = /** @type {HTMLTextAreaElement} */ (
    document.getElementById(String(button.dataset.share))
  );
  if (hasShareSheet() && (await offer({ text: box.value }))) return;
  box.closest("details")?.setAttribute("open", "");
  box.select();
  // The clipboard API exists only over HTTPS, and a site on a home network may not have that.
  const isCopied = await navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  if (!(isCopied || document.execCommand("copy"))) return;
  button.dataset.words ??= button.textContent ?? "";
  button.textContent = "Copied";
  setTimeout(() => button.replaceChildren(String(button.dataset.words)), COPIED_MS);
}

/** @param {HTMLAnchorElement} link */
async function sharePicture({ href, download }) {
  const response = await fetch(href).catch(() => null);
  const files = response?.ok && [
    new File([await response.blob()], download, { type: "image/png" }),
  ];
  if (files && navigator.canShare({ files }) && (await offer({ files }))) return;
  Object.assign(document.createElement("a"), { href, download }).click();
}

document.addEventListener("click", (event) => {
  const control = /** @type {Element} */ (event.target).closest(
    "[data-share], [data-share-picture]",
  );
  if (control instanceof HTMLButtonElement) shareText(control);
  else if (control instanceof HTMLAnchorElement && hasShareSheet() && "canShare" in navigator) {
    event.preventDefault();
    sharePicture(control);
  }
});
