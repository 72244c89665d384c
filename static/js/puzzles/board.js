// A puzzle's page: its rows, its rating, and the next puzzle without a page load.

import { Rows } from "../board/rows.js";
import { codeName, inColors } from "../board/words.js";
import { Board } from "../board.js";
import { post } from "../lib/api.js";
import { ignoreTaps, setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { leave, replaceAddress } from "../lib/navigation.js";
import { all, part, parts } from "../lib/parts.js";
import { Coach } from "./coach.js";
import { asPuzzle, goalWords, headline, movedRating, PUZZLE_WORDING, ratingWords, scoreWords } from "./words.js";

const root = part(document, "board");
const board = new Board(root, PUZZLE_WORDING);
const list = part(root, "clues");
const rows = new Rows(list, board.store.game.rules);
const tag = part(document, "rating");

board.store.watch((game, previous) => {
  const puzzle = asPuzzle(game);
  if (!previous) showClues(puzzle);
  tag.hidden = false;
  tag.classList.toggle("plain", !game.rated);
  setText(tag, movedRating(puzzle) || ratingWords(puzzle)); // both would not fit a phone's heading
  for (const button of parts(root, "share")) {
    button.dataset.share = `${goalWords(game.rules)}\n${location.origin}${puzzle.link}`;
  }
});

if (board.store.isPlaying) {
  new Coach(board);
  let dealing = false;
  part(root, "next").addEventListener("click", async () => {
    if (dealing) return;
    dealing = true;
    await board.attempt(dealNext);
    dealing = false;
  });
}

/** @param {Puzzle} puzzle */
function showClues({ clues, rules }) {
  rows.show(clues);
  list.removeAttribute("tabindex"); // it never scrolls
  for (const [index, row] of all(list, ".guess").entries()) {
    const clue = clues[index];
    const values = { number: index + 1, code: codeName(rules, clue.code), score: scoreWords(rules, clue) };
    row.setAttribute("aria-label", _("Row %(number)s: %(code)s. %(score)s.", values));
  }
}

/** Deals one of the same kind: of the same grade if the player chose that, and otherwise rated. */
async function dealNext() {
  const { rules, grade, chosen } = asPuzzle(board.store.game);
  const kind = inColors(rules) ? { repeats: rules.repeats } : { digits: rules.length };
  try {
    const next = await post("/api/games/", { mode: "puzzle", ...kind, grade: chosen ? grade : null });
    board.load(next);
    replaceAddress(`/games/${next.id}/`);
    scrollTo(0, 0);
    ignoreTaps(root); // a second tap must not take a step
    speak(`${headline(next)}. ${goalWords(rules)}`);
  } catch (refusal) {
    if (/** @type {Refusal} */ (refusal).code !== "game_open") throw refusal;
    leave(() => location.assign("/puzzles/")); // which offers the rated puzzle of the other kind
  }
}
