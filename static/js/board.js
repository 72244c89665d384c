// The board collects input and draws snapshots. The rules are the server's, and each mode's script adds what is its own.

import { Draft } from "./board/draft.js";
import { Entry } from "./board/entry.js";
import { setUpFigures } from "./board/figures.js";
import { followGame, speakGuesses } from "./board/history.js";
import { setUpIntro } from "./board/intro.js";
import { setUpKeyboard } from "./board/keyboard.js";
import { Link } from "./board/link.js";
import { keepLive } from "./board/live.js";
import { Message } from "./board/message.js";
import { setUpNotes, showNotes } from "./board/notes.js";
import { setUpResigning } from "./board/resigning.js";
import { setUpResult } from "./board/result.js";
import { Sender } from "./board/sending.js";
import { SOLO_WORDING } from "./board/solo.js";
import { setUpSounds } from "./board/sounds.js";
import { setUpStatus } from "./board/status.js";
import { Store } from "./board/store.js";
import { part, parts } from "./lib/parts.js";

export class Board {
  /** @type {((code: string) => void) | null} While it is set, a submitted row goes here and is no guess. */
  instead = null;
  /** @type {(marks: Map<HTMLElement, string>) => void} Marks cells of the notes. A watcher has none. */
  markNotes = () => {};
  /** The code that the hint on the screen suggests. */
  advised = "";

  /**
   * @param {HTMLElement} root Holds the markup of templates/games/board.html, the setup included.
   * @param {Partial<Wording>} [wording] The lines that differ from a solo game's.
   */
  constructor(root, wording = {}) {
    /** @type {Setup} */
    const { game, seat, traits } = JSON.parse(part(root, "setup").textContent);
    this.root = root;
    this.traits = traits;
    /** @type {Wording} */
    this.wording = { ...SOLO_WORDING, ...wording };
    this.store = new Store(game, seat);
    this.draft = new Draft(this.store);
    this.link = new Link(this.store);
    this.message = new Message(part(root, "message"), this.store);

    const onPick = this.store.isPlaying ? this.offer.bind(this) : undefined;
    for (const list of parts(root, "history")) followGame(list, this.store, onPick);
    speakGuesses(this.store);
    setUpStatus(this);
    setUpResult(this);
    setUpSounds(this);
    if (this.store.isPlaying) this.#setUpPlayer();
    if (traits.live) keepLive(this);
  }

  #setUpPlayer() {
    setUpKeyboard(this, new Entry(this), new Sender(this));
    this.markNotes = setUpNotes(this);
    setUpResigning(this);
    setUpIntro(this);
    if (parts(this.root, "figures").length) setUpFigures(this);
  }

  /**
   * Puts another game on the board, and starts every part afresh.
   * @param {Snapshot} game It has as many places and the same symbols, because the server drew the keys.
   */
  load(game) {
    const hadFocus = this.root.contains(document.activeElement);
    this.store.load(game);
    if (hadFocus) this.root.focus({ preventScroll: true }); // what had it may be hidden, and typing follows the focus
  }

  /**
   * Puts a code in the row, ready to be changed or submitted.
   * @param {string} code
   */
  offer(code) {
    if (this.store.game.outcome) return;
    this.draft.fill(code);
    part(this.root, "slots").focus();
  }

  /** Shows the keys and focuses the row, so that Enter submits and does not press whichever button had the focus. */
  focusEntry() {
    showNotes(this.root, false);
    part(this.root, "slots").focus({ preventScroll: true });
  }

  /**
   * Runs a request. If it is refused, says why and asks for the game again, since the board may be out of date.
   * @param {() => Promise<void>} request
   */
  async attempt(request) {
    const { id } = this.store.game;
    try {
      await request();
    } catch (refusal) {
      if (id !== this.store.game.id) return;
      this.message.explain(/** @type {Refusal} */ (refusal));
      this.link.refresh();
    }
  }
}
