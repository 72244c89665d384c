import { avatar } from "../lib/avatar.js";
import { element, rove } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all } from "../lib/parts.js";
import { holes, pegs, score } from "./pieces.js";
import { rowName } from "./words.js";

/**
 * `by` and `avatar` tell who guessed it, and `mark` is a class that sets it apart.
 * @typedef {Clue & {by?: string, avatar?: string, mark?: string}} Row
 */

/** A list of scored codes. It needs no game: history.js is what ties one to a store. */
export class Rows {
  #list;
  #rules;
  #onPick;
  #count = 0;

  /**
   * @param {HTMLElement} list
   * @param {Rules} rules
   * @param {(code: string) => void} [onPick] With this, each row is a button.
   */
  constructor(list, rules, onPick) {
    this.#list = list;
    this.#rules = rules;
    this.#onPick = onPick;
    rove(list, "button", 1);
    new ResizeObserver(() => this.#showLatest()).observe(list);
  }

  /**
   * Replaces all that the list shows.
   * @param {Row[]} rows
   * @param {number} [vacant] How many empty rows follow.
   */
  show(rows, vacant = 0) {
    this.#list.replaceChildren();
    this.#count = 0;
    this.#draw(rows, vacant, "");
  }

  /**
   * Reveals the rows beyond those that the list shows already.
   * @param {Row[]} rows
   * @param {number} [vacant]
   */
  extend(rows, vacant = 0) {
    for (const row of all(this.#list, ".vacant")) row.remove();
    this.#draw(rows, vacant, "fresh");
  }

  /**
   * @param {Row[]} rows
   * @param {number} vacant
   * @param {string} newClass
   */
  #draw(rows, vacant, newClass) {
    const list = this.#list;
    for (let index = this.#count; index < rows.length; index++) {
      const row = rows[index];
      const classes = [newClass, row.mark ?? "", row.hits === this.#rules.length ? "solved" : ""];
      list.append(element("li", { class: classes.join(" ").trim() }, this.#filledRow(row, index + 1)));
    }
    this.#count = rows.length;
    for (let index = 1; index <= vacant; index++) list.append(this.#vacantRow(rows.length + index));
    for (const [index, button] of all(list, "button").entries()) button.tabIndex = index === rows.length - 1 ? 0 : -1;
    list.tabIndex = this.#onPick && rows.length ? -1 : 0; // a keyboard must be able to scroll it
    this.#showLatest();
  }

  /**
   * @param {Row} row
   * @param {number} number
   */
  #filledRow(row, number) {
    const [rules, onPick] = [this.#rules, this.#onPick];
    const label = element("span", { class: "number" }, number, row.avatar === undefined ? "" : avatar(row.avatar));
    const content = [label, pegs(rules, row.code), score(rules, row)];
    const attributes = { class: "guess", "aria-label": rowName(rules, row, number), "data-code": row.code };
    if (!onPick) return element("div", { ...attributes, role: "img" }, ...content);
    return element("button", { ...attributes, title: _("Copy this guess"), click: () => onPick(row.code) }, ...content);
  }

  /** @param {number} number */
  #vacantRow(number) {
    const label = element("span", { class: "number" }, number);
    const unseen = score(this.#rules, { hits: 0, blows: 1 }); // to keep the columns
    const row = element("div", { class: "guess" }, label, holes(this.#rules), unseen);
    return element("li", { class: number === this.#count + 1 ? "vacant next" : "vacant", "aria-hidden": true }, row);
  }

  #showLatest() {
    const latest = all(this.#list, "li")[this.#count - 1];
    if (latest) this.#list.scrollTop = latest.offsetTop + latest.offsetHeight - this.#list.clientHeight;
  }
}
