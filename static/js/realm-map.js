// A kingdom's land on the map. The selected hexes are kept in the address, and the server draws their panel.

import { describe, drawGround, pageLayers, placePicture } from "./ground.js";
import { frame, recall, redraw } from "./hexboard.js";
import { refresh } from "./live.js";

function ask(change) {
  const asked = new URLSearchParams(location.search);
  change(asked);
  history.replaceState(null, "", `?${asked}`);
  refresh();
}

function select(asked, label) {
  if (!asked.has("several")) asked.set("hex", label);
  else if (asked.has("hex", label)) asked.delete("hex", label);
  else asked.append("hex", label);
}

function show() {
  redraw();
  drawGround(pageLayers());
  placePicture();
}

if (!recall()) frame(document.getElementById("theater").dataset.focus.split(" ").filter(Boolean));
show();
document.addEventListener("morphed", show);
document.addEventListener("hex-pointed", ({ detail }) => describe(detail, pageLayers()));
document.addEventListener("hex-pressed", ({ detail }) => ask((asked) => select(asked, detail)));
document.addEventListener("change", ({ target }) => {
  if (target.id === "several") ask((asked) => (target.checked ? asked.set("several", 1) : asked.delete("several")));
});
