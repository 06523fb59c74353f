// Shows a generated land before it is used.

import { describe, drawGround, pageLayers } from "./ground.js";

const form = document.getElementById("seed");

drawGround(pageLayers());
document.addEventListener("hex-pointed", ({ detail }) => describe(detail, pageLayers()));
form.addEventListener("change", ({ target }) => target.type === "checkbox" && form.requestSubmit());
// The land that is used must be the one on show.
form.elements.seed.addEventListener("input", ({ target }) => {
  const button = document.querySelector("#use-land button");
  if (button) button.disabled = target.value !== target.defaultValue;
});
