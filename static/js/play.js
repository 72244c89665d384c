// The "Find an opponent" panel. It shows what the lobby says, and joins the queue only when the player asks.

import { minutesAndSeconds, now } from "./lib/clock.js";
import { $, setText, speak } from "./lib/dom.js";
import { _ } from "./lib/i18n.js";
import { goToGame, replaceAddress } from "./lib/navigation.js";
import { lobby, socket, watchLobby } from "./lobby/state.js";
import { redrawer } from "./site/live.js";

/** How long a request waits for a connection. After that the player may have left, or searched from another tab. */
const PATIENCE = 30000;

const problem = $("#seek-problem");

/** @type {"seek" | "cancel" | null} What the player has asked for, until the lobby shows it. */
let wish = null;
let wishedAt = 0;

/** @param {"seek" | "cancel"} type */
function ask(type) {
  [wish, wishedAt] = [type, Date.now()];
  setText(problem, "");
  socket.send({ type });
  draw();
}

function draw() {
  const queue = lobby?.queue;
  if (wish && Date.now() - wishedAt > PATIENCE) {
    if (wish !== (queue ? "seek" : "cancel")) setText(problem, _("The site cannot be reached. Check your connection."));
    wish = null;
  }
  const searching = wish ? wish === "seek" : Boolean(queue);
  $("#idle").toggleAttribute("hidden", searching);
  $("#waiting").toggleAttribute("hidden", !searching);
  for (const offer of [$("#alone"), $("#invite")]) offer.toggleAttribute("hidden", !queue || queue.waiting > 1);
  setText($("#waited"), minutesAndSeconds(queue ? now() - queue.since * 1000 : 0));
}

/**
 * @param {HTMLElement} tile
 * @param {number} count
 */
function showCount(tile, count) {
  if (tile.textContent === String(count)) return;
  tile.textContent = String(count);
  redrawer?.then((parts) => parts.forget(tile));
}

$("#seek").addEventListener("click", () => {
  ask("seek");
  $("#cancel").focus();
  speak(_("Looking for an opponent…"));
});
$("#cancel").addEventListener("click", () => {
  ask("cancel");
  $("#seek").focus();
});

socket.on("up", () => {
  setText(problem, "");
  draw();
  if (wish) socket.send({ type: wish });
});
socket.on("down", () => socket.refused || setText(problem, _("Connection lost. Reconnecting…")));
socket.on("error", ({ error }) => {
  wish = null;
  setText(problem, error.message);
  draw();
});
// lobby.js calls a player to a new match. This leads back one who seeks during a match.
socket.on("matched", ({ game }) => {
  if (wish === "seek" && !document.hidden) goToGame(game);
  wish = null;
});

watchLobby(({ queue }) => {
  if (wish === (queue ? "seek" : "cancel")) wish = null;
  if (queue) {
    showCount($("#online"), queue.online);
    showCount($("#queued"), queue.waiting);
  }
  draw();
});

if (new URLSearchParams(location.search).has("seek")) {
  replaceAddress(location.pathname);
  ask("seek");
}
setInterval(draw, 500);
