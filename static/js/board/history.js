// A game's guesses, on the screen and for a screen reader.

import { speak } from "../lib/dom.js";
import { Rows } from "./rows.js";
import { hasShortLimit, playerName, rowName } from "./words.js";

/**
 * Keeps a list showing the store's guesses: one seat's if the list has data-seat, or else all.
 * @param {HTMLElement} list
 * @param {Store} store
 * @param {(code: string) => void} [onPick] It is not offered on another seat's list.
 */
export function followGame(list, store, onPick) {
  const only = list.dataset.seat;
  const rows = new Rows(list, store.game.rules, !only || Number(only) === store.seat ? onPick : undefined);
  store.watch(({ guesses, rules, players, outcome }, previous) => {
    const shown = guesses.filter(({ seat }) => !only || seat === Number(only)).map((guess) => rowOf(guess, store));
    const toCome = outcome && shown.length ? 0 : 1;
    const vacant = hasShortLimit(rules) && players.length === 1 && !outcome ? rules.limit - shown.length : toCome;
    if (previous) rows.extend(shown, vacant);
    else rows.show(shown, vacant);
  });
}

/**
 * Reads out each new guess once, however many lists show it.
 * @param {Store} store
 */
export function speakGuesses(store) {
  store.watch(({ guesses, rules }, previous) => {
    for (const guess of guesses.slice((previous?.guesses ?? guesses).length)) {
      speak(rowName(rules, rowOf(guess, store), store.cluesOf(guess.seat).indexOf(guess) + 1));
    }
  });
}

/**
 * @param {Guess} guess
 * @param {Store} store
 */
function rowOf(guess, store) {
  const { players } = store.game;
  if (players.length === 1) return guess;
  const mark = guess.seat === (store.seat ?? 0) ? "mine" : "theirs";
  return { ...guess, by: playerName(store, guess.seat), avatar: players[guess.seat].avatar, mark };
}
