// Deploying in three zones: by dragging, or by pressing a unit and then its place. Both only set the form's answers.

const DRAG_FROM = 6;
let picked = null;
let drag = null;

const answerOf = (unit) => document.querySelector(`[data-placing="${CSS.escape(unit)}"] input`);

function show() {
  for (const token of document.querySelectorAll("[data-unit]"))
    token.setAttribute("aria-pressed", token.dataset.unit === picked);
}

function place(places) {
  const answers = Object.entries(places).map(([unit, where]) => Object.assign(answerOf(unit) ?? {}, { value: where }));
  picked = null;
  show();
  answers.find((answer) => answer.form)?.dispatchEvent(new Event("change", { bubbles: true }));
}

function put(unit, target) {
  const where = target?.closest("[data-place]")?.dataset.place;
  // A unit that someone else plays cannot be made to give way.
  if (!where || (where !== "barracks" && target.closest("[data-place]").querySelector(".token:not([data-unit])")))
    return;
  const holder =
    where === "barracks" ? target.closest("[data-unit]") : target.closest("[data-place]").querySelector("[data-unit]");
  place({ ...(holder && { [holder.dataset.unit]: answerOf(unit).value }), [unit]: where });
  document.getElementById(`unit-${unit}`).focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (drag?.moved) return;
  const suggestion = target.closest("[data-suggestion]")?.dataset.suggestion;
  const unit = target.closest("[data-unit]")?.dataset.unit;
  if (suggestion) place(JSON.parse(suggestion));
  else if (picked && picked !== unit && answerOf(picked)) put(picked, target);
  else if (unit) picked = unit === picked ? null : unit;
  show();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") picked = null;
  show();
});

// A finger scrolls the page, so on a touch screen it is two taps.
document.addEventListener("pointerdown", ({ target, pointerType, button, clientX, clientY }) => {
  const token = target.closest("[data-unit]");
  drag = token && pointerType !== "touch" && !button ? { token, x: clientX, y: clientY, moved: false } : null;
});

document.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
  if (!drag || !buttons) return;
  const [x, y] = [clientX - drag.x, clientY - drag.y];
  drag.moved ||= Math.hypot(x, y) > DRAG_FROM;
  drag.token.classList.toggle("dragged", drag.moved);
  if (drag.moved) drag.token.style.translate = `${x}px ${y}px`;
});

document.addEventListener("pointerup", ({ clientX, clientY }) => {
  if (drag?.moved) {
    const under = document.elementFromPoint(clientX, clientY);
    drag.token.classList.remove("dragged");
    drag.token.style.translate = "";
    put(drag.token.dataset.unit, under);
  }
  // The click that follows must still know that it ends a drag.
  setTimeout(() => (drag = null));
});

// A token is moved to its new place by the answer, which takes the focus from it.
let focused = "";
document.addEventListener("focusin", ({ target }) => (focused = target.matches("[data-unit]") ? target.id : ""), true);
document.addEventListener(
  "morphed",
  () => {
    if (focused && document.activeElement === document.body)
      document.getElementById(focused)?.focus({ preventScroll: true });
    show();
  },
  true,
);
