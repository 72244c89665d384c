// The page of a daily puzzle, whose time runs out with its day.

import { SOLO_WORDING } from "../board/solo.js";
import { Board } from "../board.js";
import { now } from "../lib/clock.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

const { store, link } = new Board(part(document, "board"), {
  verdict: (outcome, store) =>
    outcome.reason === "timeout" ? _("The day has ended") : SOLO_WORDING.verdict(outcome, store),
});

// This board has no socket to tell it of the end.
setInterval(() => document.hidden || Date.parse(store.game.deadline ?? "") > now() || link.refresh(), 3000);
