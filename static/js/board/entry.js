import { speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all, cameFrom, part } from "../lib/parts.js";
import { soundPlace } from "./sounds.js";
import { symbolName } from "./words.js";

/** The slots, locks and keys. Its methods edit the draft, and tell the player what they did. */
export class Entry {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { root, draft } = board;
    for (const [at, slot] of all(root, ".slot").entries()) slot.addEventListener("click", () => this.choose(at));
    for (const [at, lock] of all(root, ".lock").entries()) lock.addEventListener("click", () => draft.toggleLock(at));
    for (const key of all(root, ".key")) key.addEventListener("click", () => this.place(key.dataset.symbol ?? ""));
    part(root, "delete").addEventListener("click", () => this.deleteOne());

    // A click leaves no focus on a button here, or the Enter meant to submit would press it again.
    root.addEventListener("mousedown", (event) => {
      if (!cameFrom(event, "button") || cameFrom(event, "dialog")) return;
      event.preventDefault();
      root.focus({ preventScroll: true });
    });
    draft.watch(() => this.#draw());
  }

  /** @param {string} symbol */
  place(symbol) {
    const { store, draft, message } = this.#board;
    if (!store.game.rules.symbols.includes(symbol)) return this.reject(symbol);
    const at = draft.place(symbol);
    if (at < 0) return message.tell(_("The row is full. Choose a place to change it, or submit."));
    soundPlace(at);
    this.#report(at);
  }

  deleteOne() {
    this.#report(this.#board.draft.deleteOne());
  }

  /** @param {number} at */
  choose(at) {
    this.#board.draft.choose(at);
    this.#report(at);
  }

  /** @param {string} symbol One that the board has no key for. */
  reject(symbol) {
    const { symbols } = this.#board.store.game.rules;
    const values = { symbol, first: symbols[0], last: symbols.at(-1) };
    this.#board.message.complain(_("“%(symbol)s” is not in this game. Use %(first)s to %(last)s.", values));
  }

  /** @param {number} at The place that changed, or -1. */
  #report(at) {
    this.#board.message.hush();
    if (at >= 0) speak(this.#slotName(at));
  }

  /** @param {number} at */
  #slotName(at) {
    const symbol = this.#board.draft.slots[at];
    const name = symbol ? symbolName(this.#board.store.game.rules, symbol) : _("empty");
    return _("Place %(number)s: %(symbol)s", { number: at + 1, symbol: name });
  }

  #draw() {
    const { root, store, draft } = this.#board;
    all(root, ".slot").forEach((slot, at) => {
      slot.textContent = slot.dataset.symbol = draft.slots[at];
      slot.setAttribute("aria-label", this.#slotName(at));
      if (at === draft.cursor) slot.setAttribute("aria-current", "true");
      else slot.removeAttribute("aria-current");
    });
    all(root, ".lock").forEach((lock, at) => {
      lock.toggleAttribute("disabled", !draft.slots[at]);
      lock.setAttribute("aria-pressed", String(draft.locks[at]));
    });
    for (const key of all(root, ".key")) {
      key.classList.toggle("used", !store.game.rules.repeats && draft.slots.includes(key.dataset.symbol ?? ""));
    }
    part(root, "slots").classList.toggle("sending", draft.spent);
  }
}
