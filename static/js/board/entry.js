// The slots, locks and keys.

import { $, $$, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import * as draft from "./draft.js";
import { complain, hush, tell } from "./message.js";
import { game, watchGame } from "./state.js";
import { symbolName } from "./words.js";

export function setUpEntry() {
  $$(".slot").forEach((slot, at) => slot.addEventListener("click", () => choose(at)));
  $$(".lock").forEach((lock, at) => lock.addEventListener("click", () => draft.toggleLock(at)));
  for (const key of $$(".key")) key.addEventListener("click", () => place(key.dataset.symbol));
  $("#delete").addEventListener("click", deleteOne);

  // A click leaves no focus on a button here, or the Enter meant to submit would press it again.
  $(".game").addEventListener("mousedown", (event) => {
    if (!event.target.closest("button") || event.target.closest("dialog")) return;
    event.preventDefault();
    $("#main").focus({ preventScroll: true });
  });

  draft.watchDraft(draw);
  watchGame((current, previous) => {
    if (current.outcome) draft.forget(current.id);
    if (previous && previous.id !== current.id) {
      draft.forget(previous.id);
      draft.changed();
    }
  });
}

export function place(symbol) {
  if (!game.rules.symbols.includes(symbol)) return rejectSymbol(symbol);
  const at = draft.place(symbol);
  if (at < 0) return tell(_("The row is full. Choose a place to change it, or submit."));
  hush();
  speak(slotName(at));
}

export function deleteOne() {
  const at = draft.deleteOne();
  hush();
  if (at >= 0) speak(slotName(at));
}

export function choose(at) {
  draft.choose(at);
  hush();
  speak(slotName(at));
}

export function rejectSymbol(symbol) {
  const [first, last] = [game.rules.symbols[0], game.rules.symbols.at(-1)];
  complain(_("“%(symbol)s” is not in this game. Use %(first)s to %(last)s.", { symbol, first, last }));
}

function slotName(at) {
  const symbol = draft.slots[at];
  return _("Place %(number)s: %(symbol)s", { number: at + 1, symbol: symbol ? symbolName(symbol) : _("empty") });
}

function draw() {
  $$(".slot").forEach((slot, at) => {
    slot.textContent = slot.dataset.symbol = draft.slots[at];
    slot.setAttribute("aria-label", slotName(at));
    if (at === draft.cursor) slot.setAttribute("aria-current", true);
    else slot.removeAttribute("aria-current");
  });
  $$(".lock").forEach((lock, at) => {
    lock.disabled = !draft.slots[at];
    lock.setAttribute("aria-pressed", draft.locks[at]);
  });
  for (const key of $$(".key")) {
    key.classList.toggle("used", !game.rules.repeats && draft.slots.includes(key.dataset.symbol));
  }
  $("#slots").classList.toggle("sending", draft.spent);
}
