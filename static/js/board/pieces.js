// Pegs and pins. games/templatetags/pegs.py makes the same markup for pages that the server draws.

import { element } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { blowWords, codeName, hitWords, inColors, outWord } from "./words.js";

/** @param {Rules} rules */
const classOf = (rules) => (inColors(rules) ? "pegs colors" : "pegs digits");
/** @param {string} symbol */
const peg = (symbol) => element("i", { class: "peg", "data-symbol": symbol }, symbol);

/**
 * @param {Rules} rules
 * @param {string} code
 * @returns {HTMLElement}
 */
export function pegs(rules, code) {
  const attributes = { class: classOf(rules), role: "img", translate: "no", "aria-label": codeName(rules, code) };
  return element("span", attributes, ...[...code].map(peg));
}

/**
 * @param {Rules} rules
 * @returns {HTMLElement}
 */
export function holes(rules) {
  return element("span", { class: classOf(rules) }, ...Array.from({ length: rules.length }, () => peg("")));
}

/**
 * Pins are sorted, hits first, because a pin says nothing of which peg earned it.
 * @param {Rules} rules
 * @param {Score} score
 * @returns {HTMLElement}
 */
export function score(rules, { hits, blows }) {
  /** @type {(tag: string, count: number, text: string) => HTMLElement} */
  const counted = (tag, count, text) => element(tag, count ? {} : { class: "none" }, text);
  const out = outWord({ hits, blows });
  /** @type {(tag: string, first: string, second: string) => HTMLElement[]} */
  const both = (tag, first, second) =>
    out ? [counted(tag, 0, out)] : [counted(tag, hits, first), counted(tag, blows, second)];
  if (!inColors(rules)) {
    const letters = both("b", _("%(count)sA", { count: hits }), _("%(count)sB", { count: blows }));
    return element("span", { class: "score ab", translate: "no" }, ...letters);
  }
  const words = both("span", hitWords(hits), blowWords(blows));
  const pins = Array.from({ length: rules.length }, (_unused, index) =>
    element("i", { class: index < hits ? "hit" : index < hits + blows ? "blow" : "miss" }),
  );
  return element(
    "span",
    { class: "score" },
    element("span", { class: "pins" }, ...pins),
    element("span", { class: "words" }, ...words),
  );
}
