// The big screen. It picks the largest layout that holds everyone, and the styles size the text to fit a row.

import { setText } from "../lib/dom.js";
import { part, parts } from "../lib/parts.js";
import { setUpActions } from "./actions.js";
import { countDownToStart, setUpClock, tellOfConnection, timeLeft } from "./clock.js";
import { Feed } from "./feed.js";
import { medalists, Rows } from "./rows.js";
import { countOf, restOf } from "./words.js";

/** Any more lines in a column could not be read from the back of a room. */
const MOST_LINES = 13;
const FEWEST_LINES = 6;
/** Up to this many racers each get a line of the whole width, with no cards for the leaders. */
const FEW = 8;

const root = part(document, "screen");
const feed = new Feed();
const drawn = feed.race;
const rows = new Rows();

setUpClock(feed);
countDownToStart(feed);
tellOfConnection(feed, part(root, "connection"));
setUpActions(feed);
feed.watch(draw);
feed.onTick(() => part(root, "fuse").style.setProperty("--left", String(timeLeft(feed.race) / drawn.minutes / 60000)));
part(root, "fullscreen").hidden = !document.fullscreenEnabled;
part(root, "fullscreen").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);

/** @param {Race} race */
function draw(race) {
  const { phase } = feed;
  const moved = drawn.starts_at && race.starts_at !== drawn.starts_at;
  const calledOff = phase === "over" && !race.starts_at && drawn.state !== "over";
  if (moved || calledOff || termsOf(race) !== termsOf(drawn)) feed.reload();
  const waiting = phase === "lobby" || phase === "countdown" || !race.starts_at;
  const leaders = phase === "over" ? medalists(race) : race.rows.slice(0, waiting || race.players <= FEW ? 0 : 3);
  const others = race.rows.slice(leaders.length);
  const columns = columnsFor(others.length, waiting);
  const shown = others.slice(0, columns * MOST_LINES);
  const list = part(root, "rows");

  root.dataset.phase = phase;
  list.classList.toggle("waiting", waiting);
  list.dataset.columns = String(columns);
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--lines", String(Math.max(FEWEST_LINES, Math.ceil(shown.length / columns))));
  part(root, "leaders").classList.toggle("podium", phase === "over");
  rows.draw(race, [part(root, "leaders"), leaders], [list, shown]);

  setText(part(root, "count"), countOf(race));
  setText(part(root, "more"), restOf(race, leaders.length + shown.length));
  part(root, "legend").hidden = !shown.some(({ kind }) => kind === "guest");
  part(root, "nobody").hidden = race.players > 0 || phase === "over" || race.locked;
  for (const each of parts(root, "invitation")) each.hidden = race.locked || phase === "over";
  for (const each of parts(root, "locked")) each.hidden = !race.locked || phase === "over";
}

/** @param {Race} race */
function termsOf({ name, kind, minutes }) {
  return JSON.stringify([name, kind, minutes]);
}

/**
 * @param {number} count
 * @param {boolean} waiting
 */
function columnsFor(count, waiting) {
  if (count <= FEW) return 1;
  if (count <= 20) return 2;
  return waiting && count > 3 * MOST_LINES ? 4 : 3;
}
