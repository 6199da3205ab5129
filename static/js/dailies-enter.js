// Names the result's box after whatever the chosen puzzle counts.

const labels = JSON.parse(document.getElementById("result-labels").textContent);
const [label] = document.getElementById("id_result").labels;

document.addEventListener("change", () => {
  const chosen = document.querySelector("[name=puzzle]:checked");
  if (chosen) label.textContent = labels[chosen.value];
});
