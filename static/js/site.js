import "./site/forms.js";
import "./site/live.js";
import "./site/menu.js";
import "./site/share.js";
import "./site/taps.js";
