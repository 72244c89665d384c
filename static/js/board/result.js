// The ending. It takes the keys' place, so the history and the answer stay in view together.

import { $, $$, speak } from "../lib/dom.js";
import { _, ngettext, number } from "../lib/i18n.js";
import { pegs } from "./pieces.js";
import { game, isDuel, isPlaying, seat, watchGame } from "./state.js";
import { codeName, playerName } from "./words.js";

export function setUpResult() {
  watchGame(({ id, outcome }, previous) => {
    $(".game").classList.toggle("over", outcome !== null);
    if (!outcome) return;
    $("#result").classList.toggle("won", isPlaying && outcome.winner === seat);
    $("#verdict").textContent = isDuel ? duelVerdict(outcome) : soloVerdict(outcome);
    $("#answer").replaceChildren(pegs(outcome.answer));
    $("#cause").textContent = cause(outcome);
    $("#cause").classList.toggle("clipped", isDuel && outcome.reason === "solved"); // it ends in a name
    $("#worth").textContent = worth(outcome);
    for (const rating of $$(".seat .rating")) rating.textContent = ratingAfter(rating.closest(".seat").dataset.seat);
    $("#review").href = `/games/${id}/review/`;
    $("#review").hidden = !game.guesses.length;
    if (previous && !previous.outcome) {
      countInSeries(outcome);
      $("dialog[open]")?.close();
      $("#verdict").focus({ preventScroll: true });
      const answer = _("The answer is %(code)s.", { code: codeName(outcome.answer) });
      speak([$("#cause").textContent, answer, $("#worth").textContent].join(" "));
    }
  });
}

const ratingAfter = (index) => game.players[index].rating + (game.players[index].rating_change ?? 0);

function countInSeries({ winner }) {
  const score = (index) => game.players[index].series_wins + (index === winner);
  if ($("#series")) {
    $("#series").textContent = _("Series %(one)s–%(other)s", { one: score(seat ?? 0), other: score(1 - (seat ?? 0)) });
  }
}

function soloVerdict({ reason }) {
  if (reason === "solved") return _("Solved in %(count)s", { count: game.guesses.length });
  return { exhausted: _("Out of tries"), resigned: _("Given up"), timeout: _("The day has ended") }[reason];
}

function duelVerdict({ reason, winner }) {
  if (reason === "aborted") return _("Match aborted");
  if (winner === null) return _("Draw");
  if (!isPlaying) return _("%(name)s won", { name: playerName(winner) });
  return winner === seat ? _("You won") : _("You lost");
}

function cause({ reason, winner, total, rank }) {
  if (total !== undefined) {
    const values = { total: number(total), rank: rank && number(rank) };
    return rank ? _("Total %(total)s · Rank %(rank)s", values) : _("Total %(total)s", values);
  }
  if (!isDuel) return reason !== "solved" ? _("This was the answer.") : game.hinted ? _("With hints") : "";
  const loser = winner === null ? null : 1 - winner;
  const mine = isPlaying && loser === seat;
  const [name, finder] = winner === null ? ["", ""] : [playerName(loser), playerName(winner)];
  const values = { number: game.guesses.length, name, finder };
  if (reason === "solved" && winner === seat) return _("Solved on guess %(number)s.", values);
  return {
    solved: _("Solved on guess %(number)s by %(finder)s", values),
    exhausted: _("Nobody solved it in %(number)s guesses.", values),
    resigned: mine ? _("You resigned.") : _("%(name)s resigned.", values),
    timeout: mine ? _("You ran out of time.") : _("%(name)s ran out of time.", values),
    aborted: _("The match never got going, so nothing counts."),
  }[reason];
}

function worth({ points, multiplier }) {
  if (points === 0) return _("Staff have voided these points.");
  if (points) {
    const sum = `${game.rules.length}³${multiplier > 1 ? " × " + multiplier : ""}`;
    return `${sum} = ` + ngettext("%(count)s point", "%(count)s points", points);
  }
  const change = game.players[seat]?.rating_change;
  if (typeof change !== "number") return "";
  const signed = change < 0 ? `−${-change}` : `+${change}`;
  return _("Rating %(rating)s (%(change)s)", { rating: ratingAfter(seat), change: signed });
}
