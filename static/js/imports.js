// Lets files be dropped anywhere on the page, and stops what is too much before it is sent.

const input = document.querySelector(".drop [type=file]");

function check() {
  const { most, megabytes } = input.dataset;
  const large = [...input.files].find((file) => file.size > megabytes * 1024 * 1024);
  let fault = "";
  if (input.files.length > most) fault = `Choose up to ${most} files. You can add more afterwards.`;
  if (large) fault = `${large.name} is larger than ${megabytes} MB. Split it into parts.`;
  input.setCustomValidity(fault);
  input.reportValidity();
}

if (input) {
  input.addEventListener("change", check);
  document.addEventListener("dragleave", () => input.classList.remove("over"));
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    input.classList.add("over");
  });
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    input.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    input.closest("details")?.setAttribute("open", "");
    input.files = event.dataTransfer.files;
    check();
  });
}
