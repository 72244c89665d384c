// Redraws the page each minute while it shows something marked data-recheck, which no countdown can foresee the end
// of: an announcement or an event that staff may end early, or who is online.

import { redraw } from "./live.js";

const MINUTE = 60000;

setInterval(() => {
  const isReading = document.querySelector("[data-live] details[open]"); // which a redraw would close
  if (!document.hidden && !isReading && document.querySelector("[data-recheck]")) redraw();
}, MINUTE);
