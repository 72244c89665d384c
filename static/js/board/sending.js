import { _, ngettext } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

const LONGEST_PAUSE = 5000;
const DOUBLE_PRESS = 500;
const KEPT = _("Your guess is kept, and will be sent again.");

/** Submits the draft, one guess at a time and with retries. A guess stays in the row until a snapshot shows it. */
export class Sender {
  #board;
  /** @type {Move | null} */
  #inFlight = null;
  /** @type {string | null} Submitted while the previous guess, or the CPU's pause, was still under way. */
  #queued = null;
  #sentAt = -Infinity;
  #retry = 0;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { root, store, draft, message } = board;
    const button = part(root, "submit");
    button.addEventListener("click", () => this.submit());
    store.watch(({ guesses, outcome }, previous) => {
      const landed = draft.sent && guesses[draft.sent.turn];
      if (landed && landed.code === draft.sent?.code && landed.seat === store.seat) this.#acknowledge(landed.code);
      const turnCame = store.isMyTurn && message.topic === "not_your_turn";
      if (turnCame || (outcome && message.topic !== "game_over")) message.hush();
      button.setAttribute("aria-disabled", String(this.#waitsForAPerson));
      if (previous) this.#sendQueued();
      else this.#startAfresh();
    });
  }

  submit() {
    const { store, draft, message } = this.#board;
    if (store.game.outcome || draft.spent) return;
    const { code } = draft;
    if (!draft.isComplete) {
      if (performance.now() - this.#sentAt > DOUBLE_PRESS) message.complain(whatIsMissing(draft));
    } else if (this.#board.instead) {
      this.#sentAt = performance.now();
      this.#board.instead(code);
    } else if (this.#waitsForAPerson) {
      message.tell(_("It is not your turn yet. Your guess will stay here until it is."), "not_your_turn");
    } else if (this.#inFlight || !store.isMyTurn) {
      this.#queued = code;
    } else if (!this.#warnOfRepeat(code)) {
      const move = { code, turn: store.game.guesses.length };
      message.hush();
      this.#sentAt = performance.now();
      draft.setSent(move);
      this.#deliver(move, 0);
    }
  }

  get #waitsForAPerson() {
    return this.#board.traits.live && !this.#board.store.isMyTurn;
  }

  /** Forgets any earlier game's guesses, and resumes one of this game that a reload interrupted. */
  #startAfresh() {
    const { store, draft } = this.#board;
    this.#inFlight = this.#queued = null;
    if (draft.sent?.turn === store.game.guesses.length && draft.sent.code === draft.code) this.#deliver(draft.sent, 1);
  }

  /**
   * Tells whether it warned. Submitting again overrules a warning that is still on the screen.
   * @param {string} code
   */
  #warnOfRepeat(code) {
    const { store, message } = this.#board;
    const row = store.cluesOf(store.seat).findIndex((guess) => guess.code === code);
    const topic = `repeat of ${code}`;
    if (row < 0 || message.topic === topic || code === this.#board.advised) return false;
    const values = { number: row + 1 };
    message.tell(_("That is the same as guess %(number)s. Submit again to send it anyway.", values), topic);
    return true;
  }

  /**
   * @param {Move} move
   * @param {number} failures
   */
  async #deliver(move, failures) {
    const { link, draft } = this.#board;
    clearTimeout(this.#retry);
    this.#inFlight = move;
    try {
      await link.sendGuess(move);
    } catch (refusal) {
      if (draft.sent === move) this.#giveBack(move, /** @type {Refusal} */ (refusal), failures);
    }
    if (this.#inFlight === move) this.#inFlight = null;
    this.#sendQueued();
  }

  /**
   * @param {Move} move
   * @param {Refusal} refusal
   * @param {number} failures
   */
  #giveBack(move, refusal, failures) {
    const { link, draft, message } = this.#board;
    if (!failures || this.#queued === move.code) this.#queued = null; // after a failure, another code replaces it
    if (!failures) draft.fill(move.code);
    if (!refusal.passing) {
      draft.setSent(null);
      message.explain(refusal);
      return link.refresh();
    }
    message.complain(`${refusal.message} ${KEPT}`, refusal.code);
    // If the player changes the row meanwhile, they no longer mean this guess.
    const again = () => draft.sent === move && draft.code === move.code && this.#deliver(move, failures + 1);
    this.#retry = setTimeout(again, Math.min(LONGEST_PAUSE, 1000 * 2 ** failures));
  }

  /** @param {string} code The guess that has landed. */
  #acknowledge(code) {
    const { draft, message } = this.#board;
    const stillShown = draft.spent || draft.code === code;
    draft.setSent(null);
    if (stillShown) draft.clear();
    message.hush();
  }

  #sendQueued() {
    const { store, draft } = this.#board;
    if (this.#queued === null || this.#inFlight || !store.isMyTurn) return;
    const wanted = this.#queued === draft.code;
    this.#queued = null;
    if (wanted) this.submit();
  }
}

/** @param {Draft} draft */
function whatIsMissing({ slots, code }) {
  return ngettext("Fill %(count)s more place first.", "Fill %(count)s more places first.", slots.length - code.length);
}
