// The one line under the history for errors, warnings and hints.

import { $ } from "../lib/dom.js";

export function tell(...content) {
  $("#message").className = "notice";
  $("#message").replaceChildren(...content);
}

export function complain(text) {
  tell(text);
  $("#message").classList.add("error");
}

export const hush = () => tell();
export const isTelling = (text) => $("#message").textContent === text;
