// The link in the header that leads back to a running match or to the queue.

import { minutesAndSeconds, now } from "../lib/clock.js";
import { $, setText, verbatim } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { lobby, watchLobby } from "./state.js";

const link = $("#errand");

function draw() {
  const { match, queue } = lobby ?? {};
  const path = match ? `/games/${match.game}/` : queue ? "/play/" : null;
  link.toggleAttribute("hidden", !path || path === location.pathname);
  if (link.hidden) return;
  link.href = path;
  // The time is written apart, because a browser translates a sentence again whenever it changes.
  setText(link, match ? _("Back to match") : _("Searching %(time)s", { time: verbatim("") }));
  if (queue && !match) setText($("[translate]", link), minutesAndSeconds(now() - queue.since * 1000));
}

watchLobby(draw);
setInterval(draw, 1000);
