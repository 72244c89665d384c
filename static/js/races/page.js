// A race's page for whoever is not at its board: the lobby, the standings and the results.

import { element, setText, verbatim } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part, parts } from "../lib/parts.js";
import { redraw } from "../site/live.js";
import { ask, attempt, setUpActions } from "./actions.js";
import { countDownToStart, setUpClock, tellOfConnection } from "./clock.js";
import { Feed } from "./feed.js";
import { medalists, Rows } from "./rows.js";
import { countOf, nameOf, restOf } from "./words.js";

const feed = new Feed();
const drawn = feed.race;
/** They have left their board for the standings. Whoever came before the countdown is still taken to it. */
const watching = new URLSearchParams(location.search).has("watch") && feed.phase !== "lobby";
const rows = new Rows(drawn.hosting ? removeButton : undefined);
const podium = new Rows();
let door = doorOf(drawn);

setUpClock(feed);
countDownToStart(feed);
tellOfConnection(feed, part(document, "connection"));
setUpActions(feed);
for (const lock of parts(document, "lock")) setUpLock(/** @type {HTMLInputElement} */ (lock));
for (const desk of parts(document, "desk")) setUpDesk(/** @type {HTMLDetailsElement} */ (desk));
feed.watch(draw);
feed.watch(keepPageTrue);

/** @param {Race} race */
function draw(race) {
  const list = part(document, "rows");
  const waiting = feed.phase === "lobby" || feed.phase === "countdown";
  const { own } = race;
  const shown = own && own.rank > race.rows.length ? [...race.rows, own] : race.rows;
  list.classList.toggle("waiting", waiting);
  rows.draw(race, [list, shown]);
  for (const steps of parts(document, "podium")) podium.draw(race, [steps, medalists(race)]);
  setText(part(document, "heading"), waiting ? _("Players") : _("Standings"));
  setText(part(document, "count"), countOf(race));
  setText(part(document, "more"), race.players ? restOf(race, shown.length) : _("Nobody has joined."));
}

/**
 * Loads the board or the results when their time comes. Redraws the race's terms and its "door", the card for joining,
 * when they would read differently.
 * @param {Race} race
 */
function keepPageTrue(race) {
  const racing = race.own && ["countdown", "running"].includes(feed.phase);
  if (racing && !watching) return feed.reload("");
  const overtaken = drawn.state !== "over" || race.struck !== drawn.struck || race.own?.rank !== drawn.own?.rank;
  if (race.state === "over" && overtaken) return feed.reload();
  if (door !== doorOf(race)) redraw();
  door = doorOf(race);
}

/** @param {Race} race */
function doorOf({ own, struck, locked, state, name, kind, minutes, starts_at: start }) {
  return JSON.stringify([own ? own.name : [struck, locked], state, name, kind, minutes, start]);
}

/**
 * Folds the host's controls away at the start, unless the standings are beside them.
 * @param {HTMLDetailsElement} desk
 */
function setUpDesk(desk) {
  let started = false;
  feed.watch((race) => {
    if (started || !race.starts_at) return;
    started = true;
    part(desk, "fold").hidden = false;
    desk.open = part(document, "heading").getBoundingClientRect().left > desk.getBoundingClientRect().right;
  });
}

/** @param {HTMLInputElement} lock */
function setUpLock(lock) {
  let { locked } = feed.race;
  lock.addEventListener("change", async () => {
    await attempt(feed, "lock", { locked: lock.checked });
    lock.checked = feed.race.locked;
  });
  feed.watch((race) => {
    if (race.locked !== locked) lock.checked = locked = race.locked;
  });
}

/** @param {Racer} racer */
function removeButton(racer) {
  if (racer.id === feed.race.own?.id) return element("span", { class: "remove" });
  const name = nameOf(racer);
  const question = _("Remove %(name)s? They leave the standings, and cannot join again.", { name: verbatim(name) });
  const click = () => ask(question, _("Remove from the race"), () => attempt(feed, "remove", { player: racer.id }));
  return element("button", { class: "remove", "aria-label": _("Remove %(name)s", { name }), click }, "×");
}
