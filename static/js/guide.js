// The "try it" box scores as you type. Without this script, its button does the same by loading the page.

import { $ } from "./lib/dom.js";
import { redraw } from "./site/live.js";

const form = $("#trial-form");
const score = () => redraw(`${location.pathname}?${new URLSearchParams(new FormData(form))}`);

form.addEventListener("input", ({ target, isComposing }) => {
  if (!isComposing && target.value.length >= 4) score();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  score();
});
