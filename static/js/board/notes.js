// The player's own grid of symbol × place. Nothing reads it but the player.

import { rove } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all, part } from "../lib/parts.js";
import { recall, remember } from "../lib/storage.js";
import { symbolName } from "./words.js";

/** @type {Record<string, {sign: string, next: string, name: string}>} */
const MARKS = {
  "": { sign: "", next: "out", name: _("no note") },
  out: { sign: "✕", next: "sure", name: _("ruled out") },
  sure: { sign: "●", next: "", name: _("certain") },
};

/** @param {Snapshot} game */
const keyOf = ({ id }) => `notes:${id}`;
/** @param {HTMLElement} cell */
const nameOf = ({ dataset }) => `${dataset.place}:${dataset.note}`;

/**
 * Returns a function that gives cells their marks, as one change for Undo.
 * @param {Board} board
 */
export function setUpNotes(board) {
  const { root, store } = board;
  const grid = part(root, "notes");
  const undo = part(root, "undo-notes");
  const cells = all(grid, "tbody button");
  /** @type {Record<string, string>} */
  let marks = {};
  /** @type {Record<string, string>[]} What each tap in this tab replaced, for Undo. */
  let overwritten = [];

  /** @param {HTMLElement} cell */
  const markOf = (cell) => marks[nameOf(cell)] ?? "";

  function draw() {
    for (const cell of cells) drawCell(cell, markOf(cell), store.game.rules);
    undo.setAttribute("aria-disabled", String(!overwritten.length));
  }

  function load() {
    marks = recall(keyOf(store.game)) ?? {};
    draw();
  }

  /** Stores changes over the stored marks, which another tab may have added to. */
  function save(changes = {}) {
    marks = { ...(recall(keyOf(store.game)) ?? marks), ...changes };
    remember(keyOf(store.game), !store.game.outcome && Object.values(marks).some(Boolean) ? marks : null);
    draw();
  }

  /** @param {Map<HTMLElement, string>} wanted */
  function markEach(wanted) {
    const changed = [...wanted].filter(([cell, value]) => markOf(cell) !== value);
    if (changed.length) overwritten.push(Object.fromEntries(changed.map(([cell]) => [nameOf(cell), markOf(cell)])));
    save(Object.fromEntries(changed.map(([cell, value]) => [nameOf(cell), value])));
  }

  /** @type {(chosen: HTMLElement[], value: string) => void} */
  const mark = (chosen, value) => markEach(new Map(chosen.map((cell) => [cell, value])));

  part(root, "toggle-notes").addEventListener("click", () => showNotes(root, !root.classList.contains("noting")));
  part(root, "close-notes").addEventListener("click", () => board.focusEntry());
  for (const slot of all(root, ".slot")) slot.addEventListener("click", () => showNotes(root, false));
  part(root, "clear-notes").addEventListener("click", () => mark(cells, ""));
  undo.addEventListener("click", () => save(overwritten.pop()));
  for (const cell of cells) cell.addEventListener("click", () => mark([cell], MARKS[markOf(cell)].next));
  for (const head of all(grid, "thead button")) {
    const column = cells.filter((cell) => cell.dataset.note === head.dataset.note);
    head.addEventListener("click", () => mark(column, column.every((cell) => markOf(cell) === "out") ? "" : "out"));
  }
  rove(grid, "table button", store.game.rules.symbols.length);
  addEventListener("storage", ({ key }) => key === keyOf(store.game) && load());
  store.watch((game, previous) => {
    const swapped = previous && previous.id !== game.id;
    if (!previous) {
      overwritten = [];
      load();
    }
    if (swapped) remember(keyOf(previous), null);
    if (swapped || game.outcome) save();
    if (!previous || game.outcome) showNotes(root, false);
  });
  return markEach;
}

/**
 * On a phone the grid takes the keys' place, under the guess being built. On a wide screen it is always beside the board.
 * @param {HTMLElement} root
 * @param {boolean} shown
 */
export function showNotes(root, shown) {
  root.classList.toggle("noting", shown);
  part(root, "toggle-notes").setAttribute("aria-expanded", String(shown));
}

/**
 * @param {HTMLElement} cell
 * @param {string} mark
 * @param {Rules} rules
 */
function drawCell(cell, mark, rules) {
  const { note = "", place } = cell.dataset;
  const values = { symbol: symbolName(rules, note), number: place, note: MARKS[mark].name };
  cell.dataset.mark = mark;
  cell.textContent = MARKS[mark].sign;
  cell.setAttribute("aria-label", _("%(symbol)s in place %(number)s: %(note)s", values));
}
