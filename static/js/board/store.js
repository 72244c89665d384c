/** @typedef {(game: Snapshot, previous: Snapshot | null) => void} Watcher */

/** Holds the snapshot that one board shows. The guess being built is no part of it: see draft.js. */
export class Store {
  /** @type {Watcher[]} */
  #watchers = [];
  #cpuPause = 0;

  /**
   * @param {Snapshot} game
   * @param {number | null} seat One's own, or null for a watcher.
   */
  constructor(game, seat) {
    this.game = game;
    this.seat = seat;
  }

  get isPlaying() {
    return this.seat !== null;
  }

  get isMyTurn() {
    return this.isPlaying && this.game.to_move === this.seat && !this.unready.length;
  }

  /** The seats that have yet to set a code. */
  get unready() {
    return this.game.players.flatMap(({ ready }, index) => (ready === false ? [index] : []));
  }

  /** @param {number | null} seat */
  awaits(seat) {
    const { outcome, to_move: mover } = this.game;
    return !outcome && (this.unready.length ? this.unready : [mover]).includes(seat);
  }

  /**
   * Returns the guesses at the code that a seat hunts.
   * @param {number | null} seat
   */
  cluesOf(seat) {
    return this.game.guesses.filter((guess) => this.game.variant === "shared" || guess.seat === seat);
  }

  /**
   * Calls `watcher` at once and after each change. `previous` is null when it should start afresh.
   * @param {Watcher} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.game, null);
  }

  /**
   * Shows a snapshot of this game if it is newer. They come by socket, poll and reply, in any order.
   * @param {Snapshot} snapshot
   */
  receive(snapshot) {
    if (snapshot.id !== this.game.id || snapshot.version <= this.game.version) return;
    const last = snapshot.guesses.at(-1);
    if (
      last &&
      snapshot.guesses.length === this.game.guesses.length + 2 &&
      snapshot.players[last.seat].kind === "cpu"
    ) {
      // The CPU's reply comes with our own guess. Holding it back lets the player read their score first.
      this.#show({ ...snapshot, guesses: snapshot.guesses.slice(0, -1), to_move: last.seat, outcome: null }, this.game);
      this.#cpuPause = setTimeout(() => this.#show(snapshot, this.game), 700 + 500 * Math.random());
    } else {
      this.#show(snapshot, this.game);
    }
  }

  /**
   * Shows another game, for which every watcher starts afresh.
   * @param {Snapshot} snapshot
   */
  load(snapshot) {
    const { length, symbols } = this.game.rules;
    if (snapshot.rules.length !== length || snapshot.rules.symbols !== symbols) {
      throw new Error(`This board has ${length} places and the symbols ${symbols}. Other rules need a new board.`);
    }
    this.#show(snapshot, null);
  }

  /**
   * Shows another game in place of one that has no guesses yet. The draft and the notes carry over.
   * @param {Snapshot} snapshot
   */
  swap(snapshot) {
    this.#show(snapshot, this.game);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Snapshot | null} previous
   */
  #show(snapshot, previous) {
    clearTimeout(this.#cpuPause);
    this.game = snapshot;
    for (const watcher of this.#watchers) watcher(snapshot, previous);
  }
}
