import { _ } from "../lib/i18n.js";
import { progress } from "./words.js";

/** @param {Snapshot} game */
const hintsNote = ({ hinted }) => (hinted ? _("With hints") : "");

/** @type {Wording} What a board with one seat says, unless its mode says otherwise. */
export const SOLO_WORDING = {
  status: ({ game }) => [progress(game), hintsNote(game)],

  verdict({ reason }, { game }) {
    if (reason === "solved") return _("Solved in %(count)s", { count: game.guesses.length });
    if (reason === "exhausted") return _("Out of tries");
    return reason === "resigned" ? _("Given up") : _("Not solved");
  },

  cause: (_outcome, { game }) => hintsNote(game),

  worth: () => null,
};
