// The link in the header that leads back to a running match or to the queue.

import { minutesAndSeconds, now } from "../lib/clock.js";
import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { around, GAP, verbatim } from "./sentence.js";
import { lobby, watchLobby } from "./state.js";

const link = $("#errand");
const time = verbatim("");

function draw() {
  const { match, queue } = lobby ?? {};
  const path = match ? `/games/${match.game}/` : queue ? "/play/" : null;
  link.toggleAttribute("hidden", !path || path === location.pathname);
  if (link.hidden) return;
  if (queue) setText(time, minutesAndSeconds(now() - queue.since * 1000));
  if (link.getAttribute("href") === path) return;
  link.href = path;
  link.replaceChildren(...around(match ? _("Back to match") : _("Searching %(time)s", { time: GAP }), time));
}

watchLobby(draw);
setInterval(draw, 1000);
