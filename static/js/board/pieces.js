// Pegs and pins. games/templatetags/pegs.py makes the same markup for pages that the server draws.

import { element } from "../lib/dom.js";
import { game, inColors } from "./state.js";
import { blowWords, codeName, hitWords } from "./words.js";

const kind = inColors ? "pegs colors" : "pegs digits";
const peg = (symbol) => element("i", { class: "peg", "data-symbol": symbol }, symbol);

export function pegs(code) {
  return element("span", { class: kind, role: "img", "aria-label": codeName(code) }, ...[...code].map(peg));
}

export function holes() {
  return element("span", { class: kind }, ...Array.from({ length: game.rules.length }, () => peg("")));
}

/** Pins are sorted, hits first, because a pin says nothing of which peg earned it. */
export function score({ hits, blows }) {
  if (!inColors) return element("span", { class: "score ab" }, element("b", {}, `${hits}A`), `${blows}B`);
  const pin = (_unused, index) => element("i", { class: index < hits ? "hit" : index < hits + blows ? "blow" : "miss" });
  return element(
    "span",
    { class: "score" },
    element("span", { class: "pins" }, ...Array.from({ length: game.rules.length }, pin)),
    element("span", { class: "words" }, element("span", {}, hitWords(hits)), element("span", {}, blowWords(blows))),
  );
}
