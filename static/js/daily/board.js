// The page of a daily puzzle, whose time runs out with its day.

import { SOLO_WORDING } from "../board/solo.js";
import { Board } from "../board.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

new Board(part(document, "board"), {
  verdict: (outcome, store) =>
    outcome.reason === "timeout" ? _("The day has ended") : SOLO_WORDING.verdict(outcome, store),
});
