// The guess being built. It belongs to this browser, and survives a reload.

import { recall, remember } from "../lib/storage.js";
import { game } from "./state.js";

const size = game.rules.length;
const key = () => `draft:${game.id}`;
const saved = recall(key());

export const slots = saved?.slots ?? Array(size).fill("");
export const locks = saved?.locks ?? Array(size).fill(false);
/** The place that the next symbol goes to, or -1 when the row is full and none is chosen. */
export let cursor = slots.indexOf("");
/** The guess that has been sent and not yet seen on the board: {code, turn}. */
export let sent = saved?.sent ?? null;
/** The row still shows that guess, and the next edit begins a new one. So fast typing loses nothing. */
export let spent = false;

export const code = () => slots.join("");
export const isComplete = () => !slots.includes("");

const listeners = [];

export function watchDraft(listener) {
  listeners.push(listener);
  listener();
}

/** Returns the place that was filled, or -1 if none was chosen. */
export function place(symbol) {
  if (spent) clear();
  const at = cursor;
  if (at < 0) return at;
  // Where symbols must differ, putting one that is already in the row onto a filled place swaps the two.
  const twin = slots.indexOf(symbol);
  if (!game.rules.repeats && slots[at] && twin >= 0 && !locks[twin]) slots[twin] = slots[at];
  slots[at] = symbol;
  cursor = slots.includes("", at) ? slots.indexOf("", at) : slots.indexOf("");
  changed();
  return at;
}

/** Empties the chosen place if it is filled, or else the last one before it that is not locked. */
export function deleteOne() {
  if (spent) clear();
  const free = slots.flatMap((symbol, at) => (symbol && !locks[at] ? [at] : []));
  const at = slots[cursor] ? cursor : (free.filter((each) => each < cursor).at(-1) ?? free.at(-1) ?? -1);
  if (at < 0) return at;
  [slots[at], locks[at]] = ["", false];
  cursor = free.some((each) => each !== at) ? at : slots.indexOf("");
  changed();
  return at;
}

export function choose(at) {
  if (spent) clear();
  cursor = at;
  changed();
}

export function toggleLock(at) {
  locks[at] = Boolean(slots[at]) && !locks[at];
  changed();
}

export function fill(text) {
  [...text].forEach((symbol, at) => {
    locks[at] &&= slots[at] === symbol;
    slots[at] = symbol;
  });
  [cursor, spent] = [-1, false];
  changed();
}

/** Keeps the locked pegs. */
export function clear() {
  locks.forEach((locked, at) => locked || (slots[at] = ""));
  [cursor, spent] = [slots.indexOf(""), false];
  changed();
}

export function setSent(guess) {
  [sent, spent] = [guess, guess !== null];
  changed();
}

export function forget(gameId) {
  remember(`draft:${gameId}`, null);
}

export function changed() {
  if (!game.outcome) remember(key(), { slots, locks, sent });
  for (const listener of listeners) listener();
}
