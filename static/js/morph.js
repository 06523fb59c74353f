// Brings a page up to date in place. What is being typed, the focus, and whatever is open all stay.

import { Idiomorph } from "./vendor/idiomorph.js";

const isToggle = (control) => control.type === "checkbox" || control.type === "radio";

function isTouched(control) {
  if (isToggle(control)) return control.checked !== control.defaultChecked;
  if (control.matches("select")) {
    return (
      control.selectedIndex !==
      Math.max(
        0,
        [...control.options].findIndex((option) => option.defaultSelected),
      )
    );
  }
  // A refused value was not stored, so a fresh page would blank it.
  return control.value !== control.defaultValue || control.matches("[aria-invalid=true]");
}

function rememberTyping(root) {
  const touched = [...root.querySelectorAll("input:not([type=hidden]), select, textarea")].filter(isTouched);
  const typed = touched.map((control) => ({
    control,
    id: control.id,
    name: control.name,
    value: control.value,
    checked: control.checked,
  }));
  return () => {
    for (const { control: former, id, name, value, checked } of typed) {
      const control = id ? document.getElementById(id) : former;
      if (!control || control.name !== name || control.matches(":disabled")) continue;
      if (isToggle(control)) control.checked = checked;
      else if (
        control.value !== value &&
        (!control.options || [...control.options].some((option) => option.value === value))
      )
        control.value = value;
    }
  };
}

// `keeping` leaves the marked parts alone: an open dialog, or a message about the user's last request.
export function morph(target, fresh, { keeping }) {
  document.dispatchEvent(new Event("morphing"));
  const restore = rememberTyping(target);
  const active = document.activeElement;
  const added = [];
  const isKept = (node) =>
    node.matches?.("#tool, [data-odds-url], [data-drawn-here]") || (keeping && node.matches?.("[data-keep]"));
  Idiomorph.morph(target, fresh, {
    ignoreActiveValue: active.matches("input, textarea") && !isToggle(active) && isTouched(active),
    callbacks: {
      beforeNodeMorphed: (node, next) => !(isKept(node) && node.id === next.id),
      beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
      afterNodeAdded: (node) => added.push(node),
    },
  });
  restore();
  htmx.process(document.querySelector("main"));
  document.dispatchEvent(new CustomEvent("morphed", { detail: { added } }));
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    if (target.isConnected) morph(target, fragment.firstElementChild, { keeping: false });
    return [];
  },
});
