// Offers only the competitions in which the form's players have a fixture, as the preview lists
// them. One that is chosen stays in sight, so that nothing hidden is sent.

const choice = document.getElementById("counts-for");
const offered = document.getElementById("offered");

if (choice && offered) {
  const show = () => {
    const ids = (offered.textContent ?? "").split(" ");
    for (const chip of choice.querySelectorAll("[data-competition]")) {
      const fits = ids.includes(chip.getAttribute("data-competition") ?? "");
      chip.toggleAttribute("hidden", !fits && !chip.querySelector(":checked"));
    }
    choice.hidden = !choice.querySelector("[data-competition]:not([hidden]), [value=none]:checked");
  };
  new MutationObserver(show).observe(offered, { childList: true });
}
