// Offering, declining and starting a rematch. The review page has these buttons too, so this needs no board.

import { setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { goToGame } from "../lib/navigation.js";
import { part } from "../lib/parts.js";
import { chime } from "../lib/sound.js";
import { carryOffer } from "./offer.js";

/**
 * @param {ParentNode} root Holds the markup of templates/matches/onward.html.
 * @param {Socket} socket
 * @param {number | null} seat Null for a watcher.
 * @param {(status: string) => void} say Shows how things stand, in a few words.
 */
export function setUpRematch(root, socket, seat, say) {
  const next = part(root, "next-match", HTMLAnchorElement);
  /** @type {Table | null} */
  let table = null;
  /** This page made the offer. */
  let asked = false;
  let reconnected = false;

  socket.on("up", () => {
    reconnected = true;
  });
  socket.on("table", (frame) => {
    const previous = table;
    table = frame;
    next.hidden = !table.rematch;
    next.href = `/games/${table.rematch}/`;
    if (previous && !previous.rematch && table.rematch && !table.rematch_over) goToGame(table.rematch);
    if (seat === null) return;
    drawButtons(root, table, seat);
    const ended = asked && previous?.offers[seat] && !table.offers[seat];
    const ending = reconnected ? _("Your offer ended while you were offline") : _("Your opponent declined");
    const status = statusOf(table, seat, ended ? ending : "");
    const offered = previous && table.offers[1 - seat] && !previous.offers[1 - seat];
    reconnected = false;
    say(status);
    if (offered || ended) speak(status);
    if (offered) chime();
    if (carried && !previous && !table.rematch) answer(true);
  });
  if (seat === null) return;

  const carried = carryOffer(() => Boolean(table?.offers[seat]));

  /** @param {boolean} wanted */
  const answer = (wanted) => {
    asked = wanted && table !== null;
    if (!socket.send({ type: "rematch", wanted })) say(_("The site cannot be reached. Check your connection."));
  };
  part(root, "rematch").addEventListener("click", () =>
    answer(!table || table.offers[1 - seat] || !table.offers[seat]),
  );
  part(root, "decline").addEventListener("click", () => answer(false));
}

/**
 * @param {ParentNode} root
 * @param {Table} table
 * @param {number} seat
 */
function drawButtons(root, { offers, online, rematch }, seat) {
  const [mine, theirs] = [offers[seat], offers[1 - seat]];
  const button = part(root, "rematch", HTMLButtonElement);
  const mayDecline = theirs && !rematch;
  button.hidden = Boolean(rematch);
  setText(button, theirs ? _("Accept rematch") : mine ? _("Cancel offer") : _("Rematch"));
  button.disabled = !mine && !online[1 - seat];
  part(root, "decline").hidden = !mayDecline;
  part(root, "leave").hidden = mayDecline;
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string} ending How one's own offer has just ended, if it has.
 * @returns {string}
 */
function statusOf({ offers, online, blocked, rematch }, seat, ending) {
  if (rematch) return "";
  if (blocked[1 - seat]) return _("You have blocked this player");
  if (offers[1 - seat]) return _("Your opponent offers a rematch");
  if (ending) return ending;
  if (!online[1 - seat]) return _("Your opponent has left");
  return offers[seat] ? _("Rematch offered") : "";
}
