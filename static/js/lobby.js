// What the lobby's state does to every page: the badge and the call to a match.

import { $, $$, onShown, speak } from "./lib/dom.js";
import { _, ngettext } from "./lib/i18n.js";
import { goToGame } from "./lib/navigation.js";
import { chime } from "./lib/sound.js";
import { lobby, watchLobby } from "./lobby/state.js";
import { redraw } from "./site/live.js";

// Someone waiting at a room is watching for news that the lobby's state does not carry, such as its closing.
const REDRAW_EVERY = location.pathname.startsWith("/rooms/") ? 3000 : 10000;
const title = document.title;
const followsLobby = $('[data-live="lobby"]');

/** @param {{game: string}} match */
const gamePath = ({ game }) => `/games/${game}/`;

/** @param {Lobby | null} state */
const redrawnFor = (state) => JSON.stringify(state && [state.requests, state.friends, state.match, state.notices]);

watchLobby((state, previous) => {
  if (state.requests !== previous?.requests) showBadges(state.requests, previous?.requests ?? Infinity);
  // Most pages never need these two.
  if (state.invitations.length || state.notices.length) import("./lobby/news.js");
  if (state.queue || (state.match && gamePath(state.match) !== location.pathname)) import("./lobby/errand.js");
  if (state.match && !state.match.arrived) return goToMatch();
  if (previous?.match && !previous.match.arrived && location.pathname !== gamePath(previous.match)) {
    document.title = title;
  }
  // Also on the first state, for whatever happened between drawing the page and connecting.
  if (followsLobby && redrawnFor(state) !== redrawnFor(previous)) redraw();
});

onShown(goToMatch);
if (followsLobby) setInterval(() => document.hidden || redraw(), REDRAW_EVERY);

/**
 * @param {number} count
 * @param {number} before
 */
function showBadges(count, before) {
  const words = ngettext("%(count)s friend request", "%(count)s friend requests", count);
  for (const badge of $$(".badge")) {
    badge.hidden = !count;
    badge.textContent = count;
    badge.setAttribute("aria-label", words);
  }
  if (count > before) speak(words);
}

/** A tab in the background only calls out: opening the board there would count as the player's arrival. */
function goToMatch() {
  if (!lobby?.match || lobby.match.arrived || location.pathname === gamePath(lobby.match)) return;
  if (document.hidden) {
    document.title = ["●", _("Your match is ready")].join(" ");
    chime();
  } else {
    goToGame(lobby.match.game);
  }
}
