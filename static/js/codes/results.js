// Brings a link's results in as they arrive. The server gives the pause in seconds, and none once no more can come.

import "../lobby/questions.js";
import { onShown } from "../lib/dom.js";
import { redraw } from "../site/live.js";

/** Milliseconds. A page that is left open slows down to this, by a second for each minute. */
const LONGEST_PAUSE = 30000;

let [shownAt, askedAt] = [Date.now(), Date.now()];

onShown(() => {
  shownAt = Date.now();
});

setInterval(async () => {
  const seconds = document.getElementById("code-results")?.dataset.pause;
  const pause = Math.max(Number(seconds) * 1000, Math.min((Date.now() - shownAt) / 60, LONGEST_PAUSE));
  if (!seconds || document.hidden || Date.now() - askedAt < pause) return;
  askedAt = Date.now() + LONGEST_PAUSE; // nothing more is asked while an answer may still come
  if (await redraw()) askedAt = Date.now();
}, 500);
