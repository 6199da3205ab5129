// Away from a sheet, says if this phone still holds taps for it, and holds back finishing.

import { storedUnder } from "./live-outbox.js";
import { typedUnder } from "./nights/typed-amounts.js";
import { dropCopy } from "./shared/kept-sheets.js";

const notice = document.querySelector("[data-waiting-under]");

function check() {
  const taps = [storedUnder, typedUnder].flatMap((under) => under(notice.dataset.waitingUnder));
  notice.hidden = !taps.length;
  if (taps.length) notice.querySelector("a").href = taps[0].sheet;
  for (const button of document.querySelectorAll("[data-needs-every-tap] button")) {
    button.disabled = taps.some((tap) => !tap.refused);
  }
}

document.querySelector("[data-needs-every-tap]")?.addEventListener("submit", () => dropCopy(notice.dataset.waitingUnder));
addEventListener("storage", check);
addEventListener("pageshow", check);
check();
