// What every page needs. A page loads the rest in its `assets` block.

import "./enter.js";
import "./forms.js";
import "./morph.js";
import "./pickers.js";
import "./presses.js";
import "./sharing.js";
import "./tips.js";

document.addEventListener("htmx:load", () => document.documentElement.toggleAttribute("data-ready", true));
