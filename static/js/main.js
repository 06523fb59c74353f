import "./board.js";
import "./council.js";
import "./display.js";
import "./forms.js";
import "./announce.js";
import "./live.js";
import "./map.js";
import "./morph.js";
import "./painter.js";
import "./pickers.js";
import "./presses.js";
import "./sharing.js";
import "./skirmish.js";
import "./tips.js";
import "./zones.js";

// On a phone the sections scroll sideways, and the current one may be out of sight.
const section = document.querySelector(".sections [aria-current]");
if (section) section.parentElement.scrollLeft = section.offsetLeft - innerWidth / 2;
