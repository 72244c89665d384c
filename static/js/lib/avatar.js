import { element } from "./dom.js";

/**
 * Draws the `avatar` of a snapshot's player or of a frame, as accounts/templatetags/avatars.py does.
 * @param {string} code Empty for a deleted player.
 * @returns {HTMLElement}
 */
export function avatar(code) {
  const pegs = [0, 1, 2, 3].map((place) => element("i", { "data-symbol": code.charAt(place) }));
  return element("span", { class: "avatar colors", "aria-hidden": "true" }, ...pegs);
}
