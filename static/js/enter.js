// Enter presses the page's main button, once.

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
