// The snapshot on the board. The guess being built is no part of it: see draft.js.

import { $ } from "../lib/dom.js";

const setup = JSON.parse($("#setup").textContent);

export let game = setup.game;
/** One's own seat, or null for a watcher. */
export const seat = setup.seat;
export const isPlaying = seat !== null;
export const isDuel = game.players.length === 2;
export const isMatch = game.turn_seconds !== null;
export const inColors = game.rules.symbols === "123456";
export const isMyTurn = () => isPlaying && game.to_move === seat;

const listeners = [];
let cpuPause;

/** `listener` gets the game now, and then each change with the game before it. */
export function watchGame(listener) {
  listeners.push(listener);
  listener(game, null);
}

/** Snapshots come by socket, poll and reply, in any order. Only a newer one is drawn. */
export function receive(snapshot) {
  if (snapshot.id !== game.id || snapshot.version <= game.version) return;
  clearTimeout(cpuPause);
  const last = snapshot.guesses.at(-1);
  if (snapshot.guesses.length === game.guesses.length + 2 && snapshot.players[last.seat].kind === "cpu") {
    // The CPU's reply comes with our own guess. Holding it back lets the player read their score first.
    show({ ...snapshot, guesses: snapshot.guesses.slice(0, -1), to_move: last.seat, outcome: null });
    cpuPause = setTimeout(() => show(snapshot), 700 + 500 * Math.random());
  } else {
    show(snapshot);
  }
}

/** Puts another game, with as many places and the same symbols, on this board. */
export function switchTo(snapshot) {
  history.replaceState(null, "", `/games/${snapshot.id}/`);
  show(snapshot);
}

function show(snapshot) {
  const previous = game;
  game = snapshot;
  for (const listener of listeners) listener(game, previous);
}
