// A figure or a term opens its explanation on focus, a click, a tap or a hover.

const GAP = 6;
let shown = null;

function hide() {
  if (shown?.isConnected) shown.hidePopover();
  shown = null;
}

function show(tip) {
  const pop = tip.querySelector(".pop");
  const button = tip.querySelector("button");
  if (pop !== shown) {
    hide();
    pop.id ||= `tip-${Math.random().toString(36).slice(2)}`;
    button.setAttribute("aria-describedby", pop.id);
    pop.showPopover();
    shown = pop;
  }
  const from = button.getBoundingClientRect();
  const { width, height } = pop.getBoundingClientRect();
  const fitsBelow = from.bottom + height + GAP < innerHeight;
  pop.style.left = `${Math.max(GAP, Math.min(from.left, document.documentElement.clientWidth - width - GAP))}px`;
  pop.style.top = `${fitsBelow ? from.bottom + GAP : Math.max(GAP, from.top - height - GAP)}px`;
}

function follow(element) {
  const tip = element?.closest?.(".tip");
  if (tip) show(tip);
  else hide();
}

for (const type of ["focusin", "click"]) document.addEventListener(type, (event) => follow(event.target));

document.addEventListener("pointerover", (event) => {
  if (event.pointerType === "mouse") follow(event.target.closest(".tip") ?? (shown && document.activeElement));
});
document.addEventListener("scroll", () => shown?.isConnected && show(shown.closest(".tip")), true);
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
