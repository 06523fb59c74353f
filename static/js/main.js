import "./board.js";
import "./forms.js";
import "./pickers.js";
import "./tips.js";
