// Lists of racers. static/css/races/rows.css styles a row, and each page lays them out.

import { avatar } from "../lib/avatar.js";
import { element, setText } from "../lib/dom.js";
import { _, number } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { nameOf, rankOf } from "./words.js";

/** A longer list changes without motion. */
const MOST_MOVING = 60;

/** @param {Race} race */
export const medalists = ({ rows }) => rows.slice(0, 3).filter(({ points }) => points);

/** Keeps one element for each racer, so that a row slides to its new place and keeps the focus and any translation. */
export class Rows {
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  #extra;

  /** @param {(racer: Racer) => Node | string} [extra] Makes what a row ends with, such as a button. */
  constructor(extra = () => "") {
    this.#extra = extra;
  }

  /**
   * @param {Race} race
   * @param {[HTMLElement, Racer[]][]} lists Each list, with the racers that belong in it.
   */
  draw(race, ...lists) {
    const old = this.#items;
    const moves = old.size <= MOST_MOVING && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const before = new Map(moves ? [...old.values()].map((item) => [item, placeOf(item)]) : []);
    this.#items = new Map();
    for (const [list, racers] of lists) {
      const items = racers.map((racer) => {
        const key = `${racer.id} ${racer.kind} ${racer.name}`;
        const item = old.get(key) ?? this.#make(racer);
        this.#items.set(key, item);
        return fill(item, racer, race);
      });
      for (const [at, item] of items.entries()) {
        if (list.children[at] !== item) list.insertBefore(item, list.children[at] ?? null);
      }
      while (list.children.length > items.length) list.lastElementChild?.remove();
    }
    for (const [item, from] of before) if (item.isConnected) slide(item, from);
  }

  /** @param {Racer} racer */
  #make(racer) {
    const mark = racer.kind === "guest" && racer.name ? element("small", { class: "mark" }, _("Guest")) : "";
    return element(
      "li",
      { class: racer.kind },
      element("b", { class: "rank", "data-part": "rank" }),
      avatar(racer.avatar),
      element("span", { class: "who" }, element("bdi", { class: "clipped", translate: "no" }, nameOf(racer)), mark),
      element("small", { class: "solved", "data-part": "solved" }),
      element("b", { class: "points", "data-part": "points" }),
      this.#extra(racer),
    );
  }
}

/**
 * @param {HTMLElement} item
 * @param {Racer} racer
 * @param {Race} race
 */
function fill(item, racer, { rows, own }) {
  setText(part(item, "rank"), rankOf(racer));
  setText(part(item, "solved"), _("%(count)s solved", { count: number(racer.solved) }));
  setText(part(item, "points"), number(racer.points));
  if (Number(item.dataset.points) < racer.points) item.animate({ "--flash": [1, 0] }, 1200);
  item.dataset.points = String(racer.points);
  item.dataset.rank = racer.points ? String(racer.rank) : "";
  item.style.setProperty("--share", String(racer.points / (rows[0].points || 1)));
  item.classList.toggle("own", racer.id === own?.id);
  return item;
}

/**
 * Where the layout puts a row, whatever slide is under way.
 * @param {HTMLElement} item
 */
const placeOf = ({ offsetLeft, offsetTop, parentElement }) => ({ offsetLeft, offsetTop, parentElement });

/**
 * Within its column a row slides. One that changes columns fades in, since it would cross all the others.
 * @param {HTMLElement} item
 * @param {ReturnType<typeof placeOf>} from
 */
function slide(item, from) {
  const timing = { duration: 450, easing: "ease-out" };
  const rise = from.offsetTop - item.offsetTop;
  if (from.parentElement !== item.parentElement || from.offsetLeft !== item.offsetLeft) {
    item.animate({ opacity: [0.3, 1] }, timing);
  } else if (rise) {
    item.animate({ transform: [`translateY(${rise}px)`, "none"] }, timing);
  }
}
