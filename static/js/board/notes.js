// The player's own grid of symbol × place. Nothing reads it but the player.

import { $, $$, rove } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { game, watchGame } from "./state.js";
import { symbolName } from "./words.js";

const MARKS = {
  "": { sign: "", next: "out", name: _("no note") },
  out: { sign: "✕", next: "sure", name: _("ruled out") },
  sure: { sign: "●", next: "", name: _("certain") },
};

const key = (id = game.id) => `notes:${id}`;
const cells = () => $$("#notes tbody button");
const nameOf = ({ dataset }) => `${dataset.place}:${dataset.note}`;

let marks = recall(key()) ?? {};

export function setUpNotes() {
  $("#toggle-notes").addEventListener("click", () => showNotes(!$(".game").classList.contains("noting")));
  $("#close-notes").addEventListener("click", () => {
    showNotes(false);
    $("#slots").focus();
  });
  $("#clear-notes").addEventListener("click", () => mark(cells(), ""));
  for (const cell of cells()) cell.addEventListener("click", () => mark([cell], MARKS[cell.dataset.mark].next));
  for (const head of $$("#notes thead button")) {
    const column = cells().filter((cell) => cell.dataset.note === head.dataset.note);
    head.addEventListener("click", () => mark(column, column.every((cell) => cell.dataset.mark === "out") ? "" : "out"));
  }
  rove($("#notes table"), "button", game.rules.symbols.length);
  watchGame((current, previous) => {
    if (previous && previous.id !== current.id) remember(key(previous.id), null);
    if (current.outcome) showNotes(false);
    mark([], "");
  });
}

/** On a phone the grid takes the keys' place. On a wide screen it is always beside the board. */
export function showNotes(shown) {
  $(".game").classList.toggle("noting", shown);
  $("#toggle-notes").setAttribute("aria-expanded", shown);
}

function mark(chosen, value) {
  marks = { ...marks, ...Object.fromEntries(chosen.map((cell) => [nameOf(cell), value])) };
  remember(key(), !game.outcome && Object.values(marks).some(Boolean) ? marks : null);
  for (const cell of cells()) {
    const { sign, name } = MARKS[(cell.dataset.mark = marks[nameOf(cell)] ?? "")];
    const values = { symbol: symbolName(cell.dataset.note), number: cell.dataset.place, note: name };
    cell.textContent = sign;
    cell.setAttribute("aria-label", _("%(symbol)s in place %(number)s: %(note)s", values));
  }
}
