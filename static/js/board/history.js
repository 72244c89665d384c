import { $, $$, element, rove, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import * as draft from "./draft.js";
import { holes, pegs, score } from "./pieces.js";
import { game, isDuel, isPlaying, seat, watchGame } from "./state.js";
import { guessName } from "./words.js";

/** A board with no practical limit shows just the row to come. */
const MOST_VACANT_ROWS = 20;

const list = $("#history");

export function setUpHistory() {
  watchGame(draw);
  rove(list, "button", 1);
  new ResizeObserver(showLatest).observe(list);
}

export function focusLatestRow() {
  $$("button", list).at(-1)?.focus();
}

function draw({ guesses, rules, outcome }, previous) {
  const drawn = previous?.guesses.length ?? 0;
  for (const vacant of $$(".vacant", list)) vacant.remove();
  guesses.slice(drawn).forEach((guess, index) => {
    list.append(element("li", { class: previous ? "fresh" : "" }, guessRow(guess, drawn + index)));
    if (previous) speak(guessName(guess, drawn + index));
  });
  const rows = rules.limit > MOST_VACANT_ROWS ? guesses.length + (outcome && guesses.length ? 0 : 1) : rules.limit;
  for (let turn = guesses.length; turn < rows; turn++) {
    const number = element("span", { class: "number" }, turn + 1);
    const row = element("div", { class: "guess" }, number, holes(), score({ hits: 0, blows: 0 })); // to keep the columns
    list.append(element("li", { class: "vacant", "aria-hidden": true }, row));
  }
  $$("button", list).forEach((button, turn) => (button.tabIndex = turn === guesses.length - 1 ? 0 : -1));
  list.tabIndex = isPlaying && guesses.length ? -1 : 0; // a keyboard must be able to scroll it
  showLatest();
}

function guessRow(guess, turn) {
  const owner = !isDuel ? "" : guess.seat === (seat ?? 0) ? "mine" : "theirs";
  const parts = [element("span", { class: `number ${owner}` }, turn + 1), pegs(guess.code), score(guess)];
  const attributes = { class: "guess", "aria-label": guessName(guess, turn), "data-code": guess.code };
  if (!isPlaying) return element("div", { ...attributes, role: "img" }, ...parts);
  const copy = () => {
    if (game.outcome) return;
    draft.fill(guess.code);
    $("#slots").focus();
  };
  return element("button", { ...attributes, title: _("Copy this guess"), click: copy }, ...parts);
}

function showLatest() {
  const latest = list.children[game.guesses.length - 1];
  if (latest) list.scrollTop = latest.offsetTop + latest.offsetHeight + 4 - list.clientHeight;
}
