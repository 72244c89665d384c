// What the board of a secret duel says.

import { _ } from "../lib/i18n.js";
import { DUEL_WORDING, nameInSentence } from "./duel.js";

/** @param {Snapshot} game */
export const solvers = ({ guesses, rules }) => guesses.filter(({ hits }) => hits === rules.length).map((g) => g.seat);

/** @type {Omit<Wording, "worth">} */
export const SECRET_WORDING = {
  status(store) {
    const { game, seat, unready } = store;
    if (unready.includes(seat ?? -1)) return [_("Set your code"), ""];
    if (unready.length) return [_("Your opponent is choosing a code…"), ""];
    const round = { number: Math.floor(game.guesses.length / 2) + 1, limit: game.rules.limit / 2 };
    if (!solvers(game).length) return [DUEL_WORDING.status(store)[0], _("Guess %(number)s of %(limit)s", round)];
    return [store.isMyTurn ? _("Last guess! Solve it to draw.") : _("Solved! Your opponent has one last guess."), ""];
  },

  verdict: DUEL_WORDING.verdict,

  cause(outcome, store) {
    const { reason, winner } = outcome;
    const number = store.game.guesses.length / 2;
    if (reason === "aborted" && store.unready.length) return _("A code was not set, so nothing counts.");
    if (reason === "exhausted") return _("Nobody solved it in %(number)s guesses.", { number });
    if (reason !== "solved") return DUEL_WORDING.cause(outcome, store);
    if (winner === null) return _("Both solved it on guess %(number)s.", { number });
    if (winner === store.seat) return _("Solved on guess %(number)s.", { number });
    return _("Solved on guess %(number)s by %(finder)s", { number, finder: nameInSentence(store, winner) });
  },
};
