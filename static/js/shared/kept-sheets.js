// The copies of open sheets that this browser keeps for when there is no signal. Every page drops
// those that are another account's, which after a sign-out is all of them.

const { account } = document.body.dataset;

/** Browsers offer both only over HTTPS, or on localhost. */
export const canKeepSheets = "caches" in window && "serviceWorker" in navigator;

/** @param {string} sheet its address */
export const copyName = (sheet) => `sheet ${account} ${sheet}`;

/** @param {string} name */
async function drop(name) {
  await caches.delete(name);
  const [, , sheet] = name.split(" ");
  await (await navigator.serviceWorker.getRegistration(sheet))?.unregister();
}

/** @param {string} sheet */
export async function dropCopy(sheet) {
  if (canKeepSheets) await drop(copyName(sheet)).catch(() => null);
}

async function dropUnwanted() {
  for (const cacheName of await caches.keys()) {
    const [kind, owner, sheet = ""] = cacheName.split(" ");
    if (kind !== "sheet") continue;
    const expires = (await caches.match(sheet, { cacheName }))?.headers.get("Expires");
    if (owner !== account || Date.parse(expires ?? "") < Date.now()) await drop(cacheName);
  }
}

// A browser that forbids storage has kept nothing.
if (canKeepSheets) dropUnwanted().catch(() => null);
