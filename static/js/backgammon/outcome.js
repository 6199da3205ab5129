// Takes down the line that says who wins as soon as the form changes. The server's reply may be
// slow or never come, and until it does the line could name the wrong player.

document.getElementById("entry")?.addEventListener("input", () => {
  document.getElementById("outcome")?.replaceChildren("Working out who wins…");
});
