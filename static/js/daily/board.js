// The page of a daily puzzle, whose time runs out with its day.

import { SOLO_WORDING } from "../board/solo.js";
import { Board } from "../board.js";
import { now } from "../lib/clock.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { redraw } from "../site/live.js";

const { root, store, link } = new Board(part(document, "board"), {
  verdict: (outcome, store) =>
    outcome.reason === "timeout" ? _("The day has ended") : SOLO_WORDING.verdict(outcome, store),
});

// The share text gives Skill, so the server words it once the ending's figures are in.
root.addEventListener("ending", () => {
  import("../site/share.js"); // ahead, since a browser allows copying only just after a tap
  redraw();
});

// This board has no socket to tell it of the end.
setInterval(() => document.hidden || Date.parse(store.game.deadline ?? "") > now() || link.refresh(), 3000);
