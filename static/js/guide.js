// The "try it" box scores as you type. Without this script, its button does the same by loading the page.

import { element } from "./lib/dom.js";
import { _ } from "./lib/i18n.js";
import { replaceAddress } from "./lib/navigation.js";
import { part } from "./lib/parts.js";
import { redraw, redrawer } from "./site/live.js";

const form = part(document, "trial-form", HTMLFormElement);
const result = part(document, "trial");

async function score() {
  const query = new URLSearchParams({ answer: form.answer.value, guess: form.guess.value });
  replaceAddress(`${location.pathname}?${query}`);
  if (await redraw()) return;
  const message = _("The site cannot be reached. Check your connection.");
  result.replaceChildren(element("p", { class: "notice error" }, message));
  (await redrawer)?.forget(result);
}

form.addEventListener("input", (event) => {
  const { target, isComposing } = /** @type {InputEvent} */ (event);
  if (!isComposing && /** @type {HTMLInputElement} */ (target).value.length >= 4) score();
});
form.addEventListener("compositionend", score);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  score();
});
