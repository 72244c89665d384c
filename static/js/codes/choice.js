/** @typedef {Pick<Rules, "symbols" | "length" | "repeats">} Shape */

/** The code being chosen. Unlike a board's draft it is stored nowhere, and never breaks its rules. */
export class Choice {
  /** @type {string[]} */
  slots = [];
  /** The place that the next symbol goes to, or -1 when the row is full and none is chosen. */
  cursor = 0;

  /**
   * @param {Shape} rules
   * @param {Iterable<string>} symbols As many of them are placed as the rules allow.
   */
  constructor(rules, symbols) {
    this.rules = rules;
    this.slots = Array(rules.length).fill("");
    for (const symbol of symbols) if (symbol && rules.symbols.includes(symbol)) this.place(symbol);
  }

  /**
   * Draws a code.
   * @param {Shape} rules
   */
  static random(rules) {
    const choice = new Choice(rules, []);
    while (choice.cursor >= 0) choice.place(rules.symbols[Math.floor(Math.random() * rules.symbols.length)]);
    return choice;
  }

  /** @param {string} symbol */
  isUsed(symbol) {
    return !this.rules.repeats && this.slots.includes(symbol);
  }

  /**
   * Fills the chosen place, and tells whether it could. A used symbol can only swap with another.
   * @param {string} symbol
   */
  place(symbol) {
    const { slots, cursor: at } = this;
    if (at < 0 || (this.isUsed(symbol) && !slots[at])) return false;
    if (this.isUsed(symbol)) slots[slots.indexOf(symbol)] = slots[at];
    slots[at] = symbol;
    this.cursor = slots.indexOf("");
    return true;
  }

  /** Empties the chosen place if it is filled, or else the last one that is. */
  deleteOne() {
    const at = this.slots[this.cursor] ? this.cursor : this.slots.map(Boolean).lastIndexOf(true);
    if (at < 0) return;
    this.slots[at] = "";
    this.cursor = at;
  }
}
