// What every page needs. A page loads the rest in its `assets` block.

import "./enter.js";
import "./forms.js";
import "./morph.js";
import "./pickers.js";
import "./presses.js";
import "./sharing.js";
import "./tips.js";

document.addEventListener("htmx:load", () => document.documentElement.toggleAttribute("data-ready", true));

// On a phone the sections scroll sideways, and the current one may be out of sight.
const section = document.querySelector(".sections [aria-current]");
if (section) section.parentElement.scrollLeft = section.offsetLeft - innerWidth / 2;
