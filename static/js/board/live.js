// Brings other people's moves to the board: by socket, and by polling while the socket is down.

import { Refusal } from "../lib/api.js";
import { onShown, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

const POLL_EVERY = 2000;
const LOST = _("Connection lost. Reconnecting…");
const POLLING = _("No live connection. Checking for moves every few seconds.");

/** @param {Board} board */
export function keepLive(board) {
  const { root, store, link, message } = board;
  const { socket } = link;
  const notice = part(root, "connection");
  let arrived = false;
  let started = false;

  /** @param {string} text */
  const show = (text) => setText(notice, text);

  async function poll() {
    if (socket.open || socket.refused || store.game.outcome) return;
    try {
      await (store.isPlaying && !arrived ? link.act("arrive/") : link.fetch());
      arrived = true;
      show(socket.open || store.game.outcome ? "" : POLLING);
    } catch (refusal) {
      if (!socket.open) show(/** @type {Refusal} */ (refusal).needsSignIn ? "" : LOST);
    }
  }

  function start() {
    if (started) return;
    started = true;
    socket.start();
    setInterval(poll, POLL_EVERY);
  }

  socket.on("state", ({ game }) => store.receive(game));
  socket.on("error", ({ error }) => {
    const refusal = new Refusal(error);
    if (link.stopWaiting) link.stopWaiting();
    // The socket knows only that its login has ended. HTTP says why, or finds the player signed in again.
    else if (refusal.needsSignIn && store.isPlaying) board.attempt(() => link.act("arrive/"));
    else message.explain(refusal);
  });
  socket.on("up", () => {
    show("");
    if (message.topic === "offline" && !board.draft.sent) message.hush();
  });
  socket.on("down", () => {
    link.stopWaiting?.();
    show(socket.refused || store.game.outcome ? "" : LOST);
  });
  store.watch((game, previous) => {
    if (!previous) arrived = false;
    if (game.outcome || game.guesses.length !== previous?.guesses.length) link.stopWaiting?.();
  });

  // Connecting says "I am here" and may start the clock, so a board that nobody is looking at holds back.
  onShown(start);
  if (!document.hidden || store.game.deadline) start();
}
