// What a puzzle's board says. The steps come from the server, already in words.

import { blowWords, hitWords, inColors, outWord } from "../board/words.js";
import { _ } from "../lib/i18n.js";

/** @param {Snapshot} game */
export const asPuzzle = (game) => /** @type {Puzzle} */ (game);

/** @param {Rules} rules */
export const goalWords = ({ repeats }) =>
  repeats
    ? _("Find the one code that fits every row. Colors may repeat.")
    : _("Find the one code that fits every row. Nothing repeats in it.");

/**
 * @param {Rules} rules
 * @param {Score} score
 */
export function scoreWords(rules, { hits, blows }) {
  const out = outWord({ hits, blows });
  if (out) return out;
  if (!inColors(rules)) return _("%(hits)sA%(blows)sB", { hits, blows });
  return _("%(hits)s and %(blows)s", { hits: hitWords(hits), blows: blowWords(blows) });
}

/**
 * Returns the new rating and its change, once the first try has moved it.
 * @param {Snapshot} game
 */
export function movedRating({ players: [{ rating, rating_change: change }] }) {
  if (rating === undefined || typeof change !== "number") return "";
  return `${rating + change} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

/** @param {Snapshot} game */
export function ratingWords(game) {
  const [{ rating }] = game.players;
  return rating === undefined ? _("Not rated") : _("Rating %(rating)s", { rating: movedRating(game) || rating });
}

/**
 * Returns the grade, anything `more`, and the run of solves.
 * @param {Puzzle} puzzle
 * @param {string[]} more
 */
export function headline({ grade, rated, run }, ...more) {
  const streak = rated && run ? [_("%(run)s in a row", { run })] : [];
  return [_("Grade %(grade)s", { grade }), ...more, ...streak].join(" · ");
}

/** @type {Partial<Wording>} */
export const PUZZLE_WORDING = {
  status: () => [_("One answer fits"), ""],

  verdict({ reason }, { game }) {
    if (reason !== "solved") return _("Skipped");
    if (game.hinted) return _("Solved with steps");
    return game.guesses.length > 1 ? _("Solved on another try") : _("Solved first time");
  },

  cause: (_outcome, { game }) => headline(asPuzzle(game), ratingWords(game)),
};
