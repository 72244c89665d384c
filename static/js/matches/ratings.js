// What a match's ending does to the players' ratings and to their series.

import { seatCards } from "../board/duel.js";
import { _ } from "../lib/i18n.js";
import { parts } from "../lib/parts.js";

/** @param {Player} player */
const ratingAfter = ({ rating = 0, rating_change: change }) => rating + (change ?? 0);

/** @type {Wording["worth"]} */
export function ratingEarned(_outcome, { game, seat }) {
  if (seat === null) return null;
  const change = game.players[seat].rating_change;
  if (typeof change !== "number") return null;
  const label = _("Rating %(rating)s", { rating: ratingAfter(game.players[seat]) });
  return change < 0 ? { label, value: `−${-change}`, trend: "down" } : { label, value: `+${change}`, trend: "up" };
}

/** @param {Board} board */
export function setUpRatings({ root, store }) {
  store.watch(({ players, outcome }, previous) => {
    if (!outcome) return;
    for (const { index, card } of seatCards(root)) {
      for (const rating of parts(card, "rating")) rating.textContent = String(ratingAfter(players[index]));
    }
    if (!previous || previous.outcome) return;
    const wins = players.map((player, index) => (player.series_wins ?? 0) + Number(index === outcome.winner));
    const own = store.seat ?? 0;
    const score = _("Series %(one)s–%(other)s", { one: wins[own], other: wins[1 - own] });
    for (const series of parts(document, "series")) series.textContent = score; // it is in the heading
  });
}
