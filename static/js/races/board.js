// A racer's page: the clock, the neighbors in the standings, and one board on which code follows code.

import { Board } from "../board.js";
import { now } from "../lib/clock.js";
import { setText } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { chime } from "../lib/sound.js";
import { secondsUntil, setUpClock } from "./clock.js";
import { Feed } from "./feed.js";
import { drawNeighbors } from "./neighbors.js";

/** Milliseconds for which a solved code stays in view. */
const GLANCE = 800;
const RETRY_AFTER = 1000;

const root = part(document, "board");
const feed = new Feed();
/** @type {Board | null} Made when there is a game to put on it. */
let board = null;
let dealing = false;
/** The points that the last game ended on. They come sooner than the standings do. */
let total = 0;

if (!("blank" in root.dataset)) makeBoard();
setUpClock(feed);
feed.watch((race) => drawNeighbors(root, race, total));
feed.watch(({ own, state }) => (state === "over" ? feed.reload() : own || leaveRace()));
feed.onTick(() => {
  const outcome = board?.store.game.outcome;
  const wait = outcome?.winner === null && outcome.next_at ? secondsUntil(outcome.next_at) : 0;
  setText(part(root, "wait"), wait ? _("Next code in %(count)s s", { count: wait }) : "");
  const due = !board || (outcome?.next_at && Date.parse(outcome.next_at) <= now());
  if (due && !dealing && feed.phase === "running") deal();
});

function makeBoard() {
  board = new Board(root, { cause });
  board.store.watch(({ outcome }) => {
    total = outcome?.total ?? total;
    drawNeighbors(root, feed.race, total);
  });
  return board;
}

/** The next page says why: they were removed, or signed out. */
function leaveRace() {
  feed.reload(document.body.dataset.player ? "?was-signed-in" : "");
}

/** @type {Wording["cause"]} */
function cause({ points }) {
  return points ? ngettext("+%(count)s point", "+%(count)s points", points) : "";
}

/** Asks for the next code. After a refusal the next tick asks again, for as long as the race runs. */
async function deal() {
  dealing = true;
  try {
    const [game] = await Promise.all([feed.nextGame(), pause(board?.store.game.outcome?.points ? GLANCE : 0)]);
    if (board) board.load(game);
    else dealFirst(game);
  } catch (refusal) {
    await explain(/** @type {Refusal} */ (refusal));
  }
  dealing = false;
}

/**
 * Says why no code came, and waits. Being early means only that this device's idea of the time is a little off.
 * @param {Refusal} refusal
 */
function explain({ code, message }) {
  if (code === "race_wait" || code === "race_not_started") return pause(RETRY_AFTER / 5);
  if (code === "not_entered") leaveRace();
  else if (board) board.message.complain(message, code);
  else part(root, "message").textContent = message;
  return pause(RETRY_AFTER);
}

/**
 * Puts the first game in the blank's place, where the board looks for it.
 * @param {Snapshot} game
 */
function dealFirst(game) {
  const setup = part(root, "setup");
  setup.textContent = JSON.stringify({ ...JSON.parse(setup.textContent), game });
  part(root, "message").textContent = "";
  delete root.dataset.blank;
  makeBoard();
  chime();
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
