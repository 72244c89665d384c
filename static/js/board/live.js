// Brings other people's moves to the board: by socket, and by polling while the socket is down.

import { onShown } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

const POLL_EVERY = 2000;
const LOST = _("Connection lost. Reconnecting…");
const POLLING = _("No live connection. Checking for moves every few seconds.");

/** @param {Board} board */
export function keepLive({ root, store, link, message }) {
  const { socket } = link;
  const notice = part(root, "connection");
  let arrived = false;
  let started = false;

  /** @param {string} text */
  function show(text) {
    if (notice.textContent !== text) notice.textContent = text;
  }

  async function poll() {
    if (socket.open || socket.refused || store.game.outcome) return;
    try {
      await (store.isPlaying && !arrived ? link.act("arrive/") : link.fetch());
      arrived = true;
      show(socket.open || store.game.outcome ? "" : POLLING);
    } catch {
      if (!socket.open) show(LOST);
    }
  }

  function start() {
    if (started) return;
    started = true;
    socket.start();
    setInterval(poll, POLL_EVERY);
  }

  socket.on("state", ({ game }) => store.receive(game));
  socket.on("error", ({ error }) => (link.stopWaiting ? link.stopWaiting() : message.complain(error.message)));
  socket.on("up", () => show(""));
  socket.on("down", () => {
    link.stopWaiting?.();
    if (!socket.refused && !store.game.outcome) show(LOST);
  });
  store.watch((game, previous) => {
    if (!previous) arrived = false;
    if (game.outcome || game.guesses.length !== previous?.guesses.length) link.stopWaiting?.();
  });

  // Connecting says "I am here" and may start the clock, so a board that nobody is looking at holds back.
  onShown(start);
  if (!document.hidden || store.game.deadline) start();
}
