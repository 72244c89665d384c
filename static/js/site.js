import "./site/menu.js";
import "./site/share.js";
import "./site/times.js";
