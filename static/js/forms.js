// Presets, random scores, double submissions, the first field at fault, and a server that does not answer.

function markPresets() {
  for (const button of document.querySelectorAll("[data-preset]")) {
    const values = Object.entries(JSON.parse(button.dataset.preset));
    button.setAttribute(
      "aria-pressed",
      values.every(([name, value]) => button.form.elements[name].value === value),
    );
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-preset]")) return;
  for (const [name, value] of Object.entries(JSON.parse(target.dataset.preset)))
    target.form.elements[name].value = value;
  markPresets();
});
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-roll-all]")) return;
  const d6 = () => 1 + Math.floor(6 * Math.random());
  for (const input of target.form.querySelectorAll("[data-dice]")) {
    input.value = Array.from({ length: input.dataset.dice }, d6).reduce(
      (sum, die) => sum + die,
      Number(input.dataset.plus),
    );
  }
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

const fault = document.querySelector(":is(.editor, .editor-form) .fault");
fault?.scrollIntoView({ block: "center" });
fault?.parentElement.querySelector("input, select")?.focus({ preventScroll: true });

// A change that saves itself has no button to try again with, so it is sent again once the page has caught up.
const unsent = new Set();

function showTrouble(shown, diskIsFull = false) {
  document.getElementById("trouble")?.toggleAttribute("hidden", !shown || diskIsFull);
  document.getElementById("disk-full")?.toggleAttribute("hidden", !diskIsFull);
  document.documentElement.toggleAttribute("data-unsent", unsent.size > 0);
}

for (const type of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(type, ({ target, detail }) => {
    if (type !== "htmx:responseError" && target.matches("[id][hx-trigger=change]")) unsent.add(target.id);
    showTrouble(true, detail.xhr?.status === 507);
  });
}
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && showTrouble(false));
document.addEventListener("caught-up", () => {
  const waiting = [...unsent];
  unsent.clear();
  showTrouble(false);
  for (const id of waiting) document.getElementById(id)?.dispatchEvent(new Event("change"));
});

// A redrawn page keeps what was typed. What has just been sent must not be kept, or it would be sent again.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  for (const control of detail.requestConfig?.elt.closest("form")?.elements ?? []) {
    if (control.matches("[data-clears]")) control.value = control.defaultValue = "";
  }
});
