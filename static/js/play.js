// The "Find an opponent" panel.

import { minutesAndSeconds, now } from "./lib/clock.js";
import { $, speak } from "./lib/dom.js";
import { _ } from "./lib/i18n.js";
import { goToGame } from "./lib/navigation.js";
import { lobby, socket, watchLobby } from "./lobby/state.js";

const problem = $("#seek-problem");

/** What the player has asked for. It is asked again after a lost connection, which may have cost their place. */
let wish = new URLSearchParams(location.search).has("seek") ? "seek" : null;
if (wish) history.replaceState(null, "", location.pathname);

function ask(type) {
  wish = type;
  problem.textContent = "";
  socket.send({ type });
  draw();
  $(type === "seek" ? "#cancel" : "#seek").focus();
  if (type === "seek") speak(_("Looking for an opponent…"));
}

function draw() {
  const queue = lobby?.queue;
  $("#idle").hidden = wish === "seek";
  $("#waiting").hidden = wish !== "seek";
  $("#waited").textContent = minutesAndSeconds(queue ? now() - queue.since * 1000 : 0);
  if (queue) {
    $("#online").textContent = queue.online;
    $("#queued").textContent = queue.waiting;
  }
}

let reconnected = false;

$("#seek").addEventListener("click", () => ask("seek"));
$("#cancel").addEventListener("click", () => ask("cancel"));

socket.on("up", () => {
  problem.textContent = "";
  reconnected = true;
  if (wish) socket.send({ type: wish });
});
socket.on("down", () => {
  if (!socket.refused) problem.textContent = _("Connection lost. Reconnecting…");
});
socket.on("error", ({ error }) => {
  wish = null;
  problem.textContent = error.message;
  draw();
});
// lobby.js calls a player to a new match. This leads back one who seeks during a match.
socket.on("matched", ({ game }) => wish === "seek" && !document.hidden && goToGame(game));

// Joining or leaving in another tab changes the wish here too.
watchLobby(({ queue, match }, previous) => {
  if (queue && wish !== "cancel") wish = "seek";
  else if (!queue && !match && (wish === "cancel" || (previous?.queue && socket.open && !reconnected))) wish = null;
  reconnected = false;
  draw();
});

if (wish) socket.send({ type: wish });
draw();
setInterval(draw, 500);
