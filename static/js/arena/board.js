// The page of an Arena game: a board, what a win is worth, and what it earned.

import { SOLO_WORDING } from "../board/solo.js";
import { Board } from "../board.js";
import { _, number } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { redraw } from "../site/live.js";

const PRICE_EVERY = 30000;

const root = part(document, "board");
const { store } = new Board(root, { cause, worth });
if (store.isPlaying) followPrice();

/** @type {Wording["cause"]} */
function cause(outcome, store) {
  const { points, total, rank } = outcome;
  if (points === 0) return _("Staff have voided these points.");
  if (total === undefined) return SOLO_WORDING.cause(outcome, store);
  const values = { total: number(total), rank: rank && number(rank) };
  return rank ? _("Total %(total)s · Rank %(rank)s", values) : _("Total %(total)s", values);
}

/** @type {Wording["worth"]} */
function worth({ points, multiplier = 1 }) {
  if (!points) return null;
  const { formula = "", eventFormula = "" } = root.dataset; // from arena/pricing.py
  const sum = multiplier > 1 ? eventFormula.replace("{multiplier}", String(multiplier)) : formula;
  return { label: _("%(sum)s points", { sum }), value: `+${number(points)}`, trend: "up" };
}

/** Has the server draw the price again, because an event may start, or be ended by staff, in mid-game. */
function followPrice() {
  const check = () => store.game.outcome || document.hidden || redraw();
  store.watch((_game, previous) => previous && check());
  setInterval(check, PRICE_EVERY);
}
