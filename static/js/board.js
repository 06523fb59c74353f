// The battle screen: dialogs open as they arrive, and the focus stays where Enter plays on.

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest("dialog").close();
});

const focusMain = () => document.querySelector("[data-main]")?.focus({ preventScroll: true });

// After a click, Enter should play on. After a key press, the focus stays where its user put it.
let byPointer = false;
document.addEventListener("pointerdown", () => (byPointer = true));
document.addEventListener("keydown", () => (byPointer = false));
document.addEventListener(
  "close",
  () => setTimeout(() => (byPointer || document.activeElement === document.body) && focusMain()),
  true,
);

// An update may take the focused button away, or bring a request for dice.
document.addEventListener("morphed", ({ detail: { added } }) => {
  if (document.activeElement === document.body && !document.querySelector("dialog[open]")) focusMain();
  const call = added
    .map((node) => (node.matches?.("[data-calls]") ? node : node.querySelector?.("[data-calls]")))
    .find(Boolean);
  call?.scrollIntoView({ block: "center" });
});

let scrolled = 0;
document.addEventListener("htmx:beforeSwap", () => (scrolled = document.getElementById("field")?.scrollTop ?? 0));

document.addEventListener("htmx:load", ({ target }) => {
  if (target.matches("dialog")) {
    target.showModal();
  } else if (target.matches("#board")) {
    target.querySelector("#field").scrollTop = scrolled;
    if (document.activeElement === document.body || (byPointer && document.activeElement.matches(".button")))
      focusMain();
  } else {
    return;
  }
  target.querySelector("[aria-invalid=true], .question input")?.focus();
});
