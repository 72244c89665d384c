// The time left in a race, and the signals at its start and end.

import { minutesAndSeconds, now } from "../lib/clock.js";
import { setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { parts } from "../lib/parts.js";
import { chime } from "../lib/sound.js";

const LOW_TIME = 10000;
/** Seconds before a tournament from which its countdown shows seconds too. */
const LAST_MINUTES = 600;

/**
 * Whole seconds, rounded up, so that a clock shows 0:00 only once the time is up.
 * @param {string} moment
 */
export const secondsUntil = (moment) => Math.max(0, Math.ceil((Date.parse(moment) - now()) / 1000));

/**
 * Milliseconds on the race's clock.
 * @param {Race} race
 */
export function timeLeft({ state, minutes, ends_at: end }) {
  if (state === "over") return 0;
  return 1000 * Math.min(minutes * 60, end ? secondsUntil(end) : Infinity);
}

/**
 * Keeps up whichever the page has of a clock, a signal and a line about the connection.
 * @param {Feed} feed
 */
export function setUpClock(feed) {
  const [clocks, signals] = [parts(document, "clock"), parts(document, "signal")];
  let wasLow = false;
  feed.onTick(() => {
    const left = timeLeft(feed.race);
    const low = feed.phase === "running" && left <= LOW_TIME;
    if (low && !wasLow) {
      speak(_("10 seconds left"));
      chime();
    }
    wasLow = low;
    const counting = feed.phase === "countdown" && !signals.length;
    for (const clock of clocks) {
      setText(clock, counting ? signal(feed) : minutesAndSeconds(left));
      clock.classList.toggle("low", low);
      clock.classList.toggle("idle", feed.phase === "lobby");
    }
    for (const line of signals) setText(line, signal(feed));
  });
}

/**
 * Counts a tournament's last minutes down by the second. The server may draw that line again at any time.
 * @param {Feed} feed
 */
export function countDownToStart(feed) {
  feed.onTick(() => {
    const left = feed.race.starts_at ? secondsUntil(feed.race.starts_at) : Infinity;
    if (left > LAST_MINUTES) return;
    const time = minutesAndSeconds(left * 1000);
    for (const line of parts(document, "starts-in")) setText(line, _("starts in %(time)s", { time }));
  });
}

/**
 * @param {Feed} feed
 * @param {HTMLElement} line
 */
export function tellOfConnection(feed, line) {
  feed.onTick(() => setText(line, feed.lost ? _("Connection lost. Reconnecting…") : ""));
}

/** @param {Feed} feed */
function signal({ phase, race }) {
  if (phase === "countdown" && race.starts_at) return String(secondsUntil(race.starts_at));
  return phase === "time-up" ? _("Time is up") : "";
}
