// Offering, declining and starting a rematch. The review page has these buttons too, so this needs no board.

import { $, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { goToGame } from "../lib/navigation.js";
import { chime } from "../lib/sound.js";

/** `seat` is null for a watcher. `say` shows how things stand, in a few words. */
export function setUpRematch(socket, seat, say) {
  let table = null;
  let asked = false;

  socket.on("table", (frame) => {
    const previous = table;
    table = frame;
    $("#next-match").hidden = !table.rematch;
    $("#next-match").href = `/games/${table.rematch}/`;
    if (previous && table.rematch && !previous.rematch) goToGame(table.rematch);
    if (seat === null) return;
    drawButtons(table, seat);
    const declined = asked && previous.offers[seat] && table.online[seat] && !table.offers[seat];
    const status = statusOf(table, seat, declined);
    const offered = previous && table.offers[1 - seat] && !previous.offers[1 - seat];
    say(status);
    if (offered || declined) speak(status);
    if (offered) chime();
  });
  if (seat === null) return;

  const answer = (wanted) => {
    asked = wanted && table !== null;
    if (!socket.send({ type: "rematch", wanted })) say(_("The site cannot be reached. Check your connection."));
  };
  $("#rematch").addEventListener("click", () => answer(!table || table.offers[1 - seat] || !table.offers[seat]));
  $("#decline").addEventListener("click", () => answer(false));
}

function drawButtons({ offers, online, rematch }, seat) {
  const [mine, theirs] = [offers[seat], offers[1 - seat]];
  $("#rematch").hidden = Boolean(rematch);
  $("#rematch").textContent = theirs ? _("Accept rematch") : mine ? _("Cancel offer") : _("Rematch");
  $("#rematch").disabled = !mine && !online[1 - seat];
  $("#decline").hidden = !theirs || Boolean(rematch);
  $("#leave").hidden = !$("#decline").hidden;
}

function statusOf({ offers, online, rematch }, seat, declined) {
  if (rematch) return "";
  if (offers[1 - seat]) return _("Your opponent offers a rematch");
  if (declined) return _("Your opponent declined");
  if (!online[1 - seat]) return _("Your opponent has left");
  return offers[seat] ? _("Rematch offered") : "";
}
