// The lobby socket that every signed-in page holds, and the latest state that it brought.

import { get } from "../lib/api.js";
import { Socket } from "../lib/socket.js";

const POLL_EVERY = 4000;

export const socket = new Socket("/ws/lobby/", 15000);
/** @type {Lobby | null} */
export let lobby = null;

/** @typedef {(state: Lobby, previous: Lobby | null) => void} LobbyListener */

/** @type {LobbyListener[]} */
const listeners = [];

/** @param {LobbyListener} listener Gets each new state and the one before it, which is null at first. */
export function watchLobby(listener) {
  listeners.push(listener);
  if (lobby) listener(lobby, null);
}

/** @param {Lobby} state */
function receive(state) {
  const previous = lobby;
  lobby = state;
  for (const listener of listeners) listener(state, previous);
}

socket.on("lobby", receive);
socket.start();
// The Back button can bring this page back as it was, and an old call to a match would send the player away again.
addEventListener("pagehide", () => {
  lobby = null;
});

setInterval(() => {
  if (!socket.open && !socket.refused && !document.hidden) get("/api/lobby/").then(receive, () => {});
}, POLL_EVERY);
