// The board's line to the server: a socket in a match, HTTP otherwise and whenever the socket fails.

import { get, post } from "../lib/api.js";
import { $, onShown } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { Socket } from "../lib/socket.js";
import { complain } from "./message.js";
import { game, isMatch, isPlaying, receive, watchGame } from "./state.js";

const POLL_EVERY = 2000;
const SOCKET_PATIENCE = 2000;

export const socket = new Socket(`/ws/games/${game.id}/`, 4000);
export const apiPath = (action = "") => `/api/games/${game.id}/${action}`;

/** Ends the wait for the socket's answer to a guess. */
let stopWaiting = null;

export function setUpLink() {
  onShown(refresh); // the game may have moved on in another tab or on another device
  if (!isMatch) return;
  socket.on("state", (frame) => receive(frame.game));
  socket.on("error", ({ error }) => (stopWaiting ? stopWaiting() : complain(error.message)));
  socket.on("up", () => showConnection(""));
  socket.on("down", () => {
    stopWaiting?.();
    if (!socket.refused && !game.outcome) showConnection(_("Connection lost. Reconnecting…"));
  });
  watchGame((current, previous) => {
    if (current.outcome || current.guesses.length !== previous?.guesses.length) stopWaiting?.();
  });

  // Connecting says "I am here" and may start the clock, so a board that nobody is looking at holds back.
  let started = false;
  const start = () => {
    if (started) return;
    started = true;
    socket.start();
    setInterval(poll, POLL_EVERY);
  };
  onShown(start);
  if (!document.hidden || game.deadline) start();
}

/** Resolves once the guess is stored, or rejects with the Refusal. Calling it again is safe. */
export async function sendGuess(guess) {
  if (socket.send({ type: "guess", ...guess })) {
    let timer;
    await new Promise((resolve) => (timer = setTimeout((stopWaiting = resolve), SOCKET_PATIENCE)));
    clearTimeout(timer);
    stopWaiting = null;
    if (game.guesses[guess.turn]?.code === guess.code) return;
    // Refused, or lost? Asking again by HTTP tells which.
  }
  receive(await post(apiPath("guesses/"), guess));
}

export function refresh() {
  if (!game.outcome) get(apiPath()).then(receive, () => {});
}

let arrived = false;

async function poll() {
  if (socket.open || socket.refused || game.outcome) return;
  try {
    receive(await (isPlaying && !arrived ? post(apiPath("arrive/")) : get(apiPath())));
    arrived = true;
    if (!socket.open && !game.outcome) showConnection(_("No live connection. Checking for moves every few seconds."));
    else showConnection("");
  } catch {
    if (!socket.open) showConnection(_("Connection lost. Reconnecting…"));
  }
}

function showConnection(text) {
  if ($("#connection").textContent !== text) $("#connection").textContent = text;
}
