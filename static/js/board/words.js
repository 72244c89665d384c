// How the board puts symbols, scores and players into words.

import { _, ngettext } from "../lib/i18n.js";
import { game, inColors, seat } from "./state.js";

const COLORS = { 1: _("red"), 2: _("blue"), 3: _("green"), 4: _("yellow"), 5: _("purple"), 6: _("orange") };

export const symbolName = (symbol) => (inColors ? `${COLORS[symbol]} ${symbol}` : symbol);
export const codeName = (code) => [...code].map(symbolName).join(inColors ? ", " : " ");
export const hitWords = (hits) => ngettext("%(count)s hit", "%(count)s hits", hits);
export const blowWords = (blows) => ngettext("%(count)s blow", "%(count)s blows", blows);

export function playerName(index) {
  const { name, kind } = game.players[index];
  if (index === seat) return _("You");
  if (kind === "cpu") return _("CPU");
  return name || (kind === "guest" ? _("Guest") : _("Deleted player"));
}

export function guessName({ seat: by, code, hits, blows }, turn) {
  const values = {
    number: turn + 1,
    name: playerName(by),
    code: codeName(code),
    score: inColors ? `${hitWords(hits)}, ${blowWords(blows)}` : `${hits}A ${blows}B`,
  };
  return game.players.length > 1
    ? _("Guess %(number)s (%(name)s): %(code)s. %(score)s.", values)
    : _("Guess %(number)s: %(code)s. %(score)s.", values);
}
