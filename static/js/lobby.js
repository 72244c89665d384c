// What the lobby's state does to every page: the badge, invitations, and the call to a match.

import { post } from "./lib/api.js";
import { minutesAndSeconds, now } from "./lib/clock.js";
import { $, $$, element, onShown, speak } from "./lib/dom.js";
import { _, ngettext } from "./lib/i18n.js";
import { goToGame } from "./lib/navigation.js";
import { chime } from "./lib/sound.js";
import { lobby, watchLobby } from "./lobby/state.js";
import { redraw } from "./site/live.js";

// Someone waiting at a room is watching for news that the lobby's state does not carry, such as a refusal.
const REDRAW_EVERY = location.pathname.startsWith("/rooms/") ? 3000 : 10000;
const title = document.title;
const followsLobby = $('[data-live="lobby"]');
const gamePath = ({ game }) => `/games/${game}/`;
const changed = (state, previous, part) => JSON.stringify(state[part]) !== JSON.stringify(previous?.[part]);

watchLobby((state, previous) => {
  showBadges(state.requests, previous?.requests);
  showErrand();
  if (changed(state, previous, "invitations")) showInvitations(state.invitations);
  if (state.match && !state.match.arrived) return goToMatch();
  if (previous?.match && !previous.match.arrived && location.pathname !== gamePath(previous.match)) document.title = title;
  // Also on the first state, for whatever happened between drawing the page and connecting.
  if (followsLobby && ["requests", "friends", "match"].some((part) => changed(state, previous, part))) redraw();
});

onShown(goToMatch);
setInterval(showErrand, 1000);
if (followsLobby) setInterval(() => document.hidden || redraw(), REDRAW_EVERY);

function showBadges(count, before) {
  const words = ngettext("%(count)s friend request", "%(count)s friend requests", count);
  for (const badge of $$(".badge")) {
    badge.hidden = !count;
    badge.textContent = count;
    badge.setAttribute("aria-label", words);
  }
  if (count > before) speak(words);
}

/** The link in the header that leads back to a running match or to the queue. */
function showErrand() {
  const link = $("#errand");
  const path = lobby?.match ? gamePath(lobby.match) : lobby?.queue ? "/play/" : null;
  link.hidden = !path || path === location.pathname;
  if (link.hidden) return;
  link.href = path;
  link.textContent = lobby.match
    ? _("Back to match")
    : _("Searching %(time)s", { time: minutesAndSeconds(now() - lobby.queue.since * 1000) });
}

function showInvitations(invitations) {
  $("#invitations").replaceChildren(...invitations.map(invitationCard));
  if (invitations.length) chime();
}

function invitationCard({ room, from, turn_seconds: seconds }) {
  const decline = () => post(`/api/rooms/${room}/dismiss/`).then(() => card.remove(), () => {});
  const card = element(
    "div",
    { class: "card stack" },
    element(
      "p",
      {},
      element("b", {}, _("%(name)s challenges you.", { name: from })),
      " ",
      seconds > 60 ? _("5 min a turn") : _("60 s a turn"),
    ),
    element(
      "div",
      { class: "row" },
      element("a", { class: "button primary grow", href: `/rooms/${room}/` }, _("Accept")),
      element("button", { class: "button", click: decline }, _("Decline")),
    ),
  );
  return card;
}

/** A tab in the background only calls out: opening the board there would count as the player's arrival. */
function goToMatch() {
  if (!lobby?.match || lobby.match.arrived || location.pathname === gamePath(lobby.match)) return;
  if (document.hidden) {
    document.title = "● " + _("Your match is ready");
    chime();
  } else {
    goToGame(lobby.match.game);
  }
}
