// Presets, double submissions, the first field at fault, and a server that does not answer.

function markPresets() {
  for (const button of document.querySelectorAll("[data-preset]")) {
    const values = Object.entries(JSON.parse(button.dataset.preset));
    button.setAttribute("aria-pressed", values.every(([name, value]) => button.form.elements[name].value === value));
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-preset]")) return;
  for (const [name, value] of Object.entries(JSON.parse(target.dataset.preset))) target.form.elements[name].value = value;
  markPresets();
});
document.addEventListener("change", markPresets);
markPresets();

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-once]")) target.querySelector("button").disabled = true;
});
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("[data-once] button")) button.disabled = false;
});

document.querySelector(".question input")?.focus();

document.addEventListener("submit", (event) => {
  if (event.target.dataset.confirm && !confirm(event.target.dataset.confirm)) event.preventDefault();
});

const fault = document.querySelector(".editor .fault");
fault?.scrollIntoView({ block: "center" });
fault?.parentElement.querySelector("input, select")?.focus({ preventScroll: true });

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const trouble = document.getElementById("trouble");
  if (trouble && detail.successful) trouble.hidden = true;
});
for (const type of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(type, () => document.getElementById("trouble")?.removeAttribute("hidden"));
}
