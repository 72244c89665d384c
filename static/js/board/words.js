// How the board puts symbols, scores and players into words.

import { _, ngettext } from "../lib/i18n.js";

/** @type {Record<string, string>} */
const COLORS = { 1: _("red"), 2: _("blue"), 3: _("green"), 4: _("yellow"), 5: _("purple"), 6: _("orange") };

/** @param {Rules} rules */
export const inColors = (rules) => rules.symbols === "123456";

/**
 * Tells whether the limit is near enough to be worth showing.
 * @param {Rules} rules
 */
export const hasShortLimit = (rules) => rules.limit <= 20;

/**
 * @param {Rules} rules
 * @param {string} symbol
 */
export const symbolName = (rules, symbol) => (inColors(rules) ? `${COLORS[symbol]} ${symbol}` : symbol);

/**
 * @param {Rules} rules
 * @param {string} code
 */
export function codeName(rules, code) {
  return [...code].map((symbol) => symbolName(rules, symbol)).join(inColors(rules) ? ", " : " ");
}

/** @param {number} hits */
export const hitWords = (hits) => ngettext("%(count)s hit", "%(count)s hits", hits);

/** @param {number} blows */
export const blowWords = (blows) => ngettext("%(count)s blow", "%(count)s blows", blows);

/**
 * Returns the language's word for a score of nothing, if this is one and it has one.
 * @param {Score} score
 */
export function outWord({ hits, blows }) {
  const word = _("0A0B");
  return hits + blows || word === "0A0B" ? "" : word;
}

/**
 * @param {Store} store
 * @param {number} index
 * @returns {string}
 */
export function playerName({ game, seat }, index) {
  const { name, kind } = game.players[index];
  if (index === seat) return _("You");
  if (kind === "cpu") return _("CPU");
  return name || (kind === "guest" ? _("Guest") : _("Deleted player"));
}

/**
 * @param {Rules} rules
 * @param {Clue & {by?: string}} row
 * @param {number} number
 * @returns {string}
 */
export function rowName(rules, { by, code, hits, blows }, number) {
  const counts = inColors(rules)
    ? `${hitWords(hits)}, ${blowWords(blows)}`
    : _("%(hits)sA %(blows)sB", { hits, blows });
  const score = outWord({ hits, blows }) || counts;
  const values = { number, name: by, code: codeName(rules, code), score };
  return by
    ? _("Guess %(number)s (%(name)s): %(code)s. %(score)s.", values)
    : _("Guess %(number)s: %(code)s. %(score)s.", values);
}

/**
 * @param {Snapshot} game
 * @returns {string}
 */
export function progress({ guesses, rules }) {
  const values = { number: guesses.length + 1, limit: rules.limit };
  return hasShortLimit(rules) ? _("Guess %(number)s of %(limit)s", values) : _("Guess %(number)s", values);
}
