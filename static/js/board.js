// The battle screen: Enter presses the main button, once, and dialogs open as they arrive.

const ACTS_ON_ENTER = "a, button, summary, textarea, dialog *";
// A die is typed in order to play on. Anything else that is typed is there to be saved.
const SAVES_ON_ENTER = "input:not([type=radio], [type=checkbox], [name^='die.']), [data-amending] :is(input, select)";

document.addEventListener("keydown", (event) => {
  const main = document.querySelector("[data-main]");
  const field = event.target;
  if (event.key !== "Enter" || !main || event.altKey || event.ctrlKey || event.metaKey) return;
  // A held key would play round after round.
  if (event.repeat) return event.preventDefault();
  const isInAnotherForm = field.matches("input, select") && field.form !== main.form;
  if (field.matches(ACTS_ON_ENTER) || isInAnotherForm) return;
  event.preventDefault();
  if (!field.matches(SAVES_ON_ENTER)) return main.click();
  // Leaving a field is what makes the browser report its change.
  field.blur();
  field.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest("dialog").close();
});

const focusMain = () => document.querySelector("[data-main]")?.focus({ preventScroll: true });

// After a click, Enter should play on. After a key press, the focus stays where its user put it.
let byPointer = false;
document.addEventListener("pointerdown", () => (byPointer = true));
document.addEventListener("keydown", () => (byPointer = false));
document.addEventListener("close", () => setTimeout(() => (byPointer || document.activeElement === document.body) && focusMain()), true);

// An update may take the focused button away, or bring a request for dice.
document.addEventListener("morphed", ({ detail: { added } }) => {
  if (document.activeElement === document.body && !document.querySelector("dialog[open]")) focusMain();
  const call = added.map((node) => (node.matches?.("[data-calls]") ? node : node.querySelector?.("[data-calls]"))).find(Boolean);
  call?.scrollIntoView({ block: "center" });
});

let scrolled = 0;
document.addEventListener("htmx:beforeSwap", () => (scrolled = document.getElementById("field")?.scrollTop ?? 0));

document.addEventListener("htmx:load", ({ target }) => {
  document.documentElement.toggleAttribute("data-ready", true);
  if (target.matches("dialog")) {
    target.showModal();
  } else if (target.matches("#board")) {
    target.querySelector("#field").scrollTop = scrolled;
    if (document.activeElement === document.body || (byPointer && document.activeElement.matches(".button"))) focusMain();
  } else {
    return;
  }
  target.querySelector("[aria-invalid=true], .question input")?.focus();
});
