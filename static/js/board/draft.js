import { recall, remember } from "../lib/storage.js";

/** @param {Snapshot} game */
const keyOf = ({ id }) => `draft:${id}`;

/** The guess being built. It belongs to this browser, and survives a reload. */
export class Draft {
  /** @type {string[]} */
  slots = [];
  /** @type {boolean[]} */
  locks = [];
  /** The place that the next symbol goes to, or -1 when the row is full and none is chosen. */
  cursor = 0;
  /** @type {Move | null} The guess that has been sent and not yet seen on the board. */
  sent = null;
  /** The row still shows that guess, and the next edit begins a new one. So fast typing loses nothing. */
  spent = false;
  #store;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.watch((game, previous) => {
      if (!previous) this.#restore(game);
      if (game.outcome) remember(keyOf(game), null);
      if (previous && previous.id !== game.id) {
        remember(keyOf(previous), null);
        this.#changed();
      }
    });
  }

  get code() {
    return this.slots.join("");
  }

  get isComplete() {
    return !this.slots.includes("");
  }

  /** @param {() => void} watcher Called at once and after each change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * Fills the chosen place and returns it, or returns -1 if none is chosen.
   * @param {string} symbol
   */
  place(symbol) {
    if (this.spent) this.clear();
    const { slots, locks, cursor: at } = this;
    if (at < 0) return at;
    // Where symbols must differ, putting one that is already in the row onto a filled place swaps the two.
    const twin = slots.indexOf(symbol);
    if (!this.#store.game.rules.repeats && slots[at] && twin >= 0 && !locks[twin]) slots[twin] = slots[at];
    slots[at] = symbol;
    this.cursor = slots.includes("", at) ? slots.indexOf("", at) : slots.indexOf("");
    this.#changed();
    return at;
  }

  /** Empties the chosen place if it is filled, or else the last one before it that is not locked. */
  deleteOne() {
    if (this.spent) this.clear();
    const { slots, locks, cursor } = this;
    const free = slots.flatMap((symbol, at) => (symbol && !locks[at] ? [at] : []));
    const at = slots[cursor] ? cursor : (free.filter((each) => each < cursor).at(-1) ?? free.at(-1) ?? -1);
    if (at < 0) return at;
    [slots[at], locks[at]] = ["", false];
    this.cursor = free.some((each) => each !== at) ? at : slots.indexOf("");
    this.#changed();
    return at;
  }

  /** @param {number} at */
  choose(at) {
    if (this.spent) this.clear();
    this.cursor = at;
    this.#changed();
  }

  /** @param {number} at */
  toggleLock(at) {
    this.locks[at] = Boolean(this.slots[at]) && !this.locks[at];
    this.#changed();
  }

  /** @param {string} code */
  fill(code) {
    [...code].forEach((symbol, at) => {
      this.locks[at] &&= this.slots[at] === symbol;
      this.slots[at] = symbol;
    });
    [this.cursor, this.spent] = [-1, false];
    this.#changed();
  }

  /** Empties every place that is not locked. */
  clear() {
    this.slots = this.slots.map((symbol, at) => (this.locks[at] ? symbol : ""));
    [this.cursor, this.spent] = [this.slots.indexOf(""), false];
    this.#changed();
  }

  /** @param {Move | null} move */
  setSent(move) {
    [this.sent, this.spent] = [move, move !== null];
    this.#changed();
  }

  /** @param {Snapshot} game */
  #restore(game) {
    const saved = recall(keyOf(game));
    this.slots = saved?.slots ?? Array(game.rules.length).fill("");
    this.locks = saved?.locks ?? Array(game.rules.length).fill(false);
    this.sent = saved?.sent ?? null;
    [this.cursor, this.spent] = [this.slots.indexOf(""), false];
    for (const watcher of this.#watchers) watcher();
  }

  #changed() {
    const { game } = this.#store;
    if (!game.outcome) remember(keyOf(game), { slots: this.slots, locks: this.locks, sent: this.sent });
    for (const watcher of this.#watchers) watcher();
  }
}
