import { pegs } from "../board/pieces.js";
import { get, post } from "../lib/api.js";
import { element, ignoreTaps, setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all, part } from "../lib/parts.js";
import { asPuzzle, goalWords, headline, scoreWords } from "./words.js";

/** The card that explains: the task, the row that a wrong answer breaks, or one step with its rows and cells. */
export class Coach {
  #board;
  /** @type {Step[]} */
  #steps = [];
  /** The step on the card, or -1. */
  #shown = -1;
  #asking = false;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { root, store } = board;
    part(root, "step").addEventListener("click", () => this.#next());
    part(root, "earlier").addEventListener("click", () => this.#showStep(this.#shown - 1, true));
    part(root, "later").addEventListener("click", () => this.#showStep(this.#shown + 1, true));
    store.watch((game, previous) => {
      const puzzle = asPuzzle(game);
      if (!previous) this.#steps = [];
      if (!previous || (game.outcome && !previous.outcome)) this.#showTask(puzzle);
      if (puzzle.broken && game.guesses.length !== previous?.guesses.length) this.#showBroken(puzzle, puzzle.broken);
      const behind = game.outcome ? !previous?.outcome : puzzle.steps_taken > this.#steps.length;
      if (behind) board.attempt(() => this.#catchUp());
    });
  }

  /** Takes a new step, once the card has reached the newest. */
  async #next() {
    if (this.#shown >= 0 && this.#shown < this.#steps.length - 1) return this.#showStep(this.#shown + 1, true);
    if (this.#steps.at(-1)?.last) return this.#showStep(this.#steps.length - 1, true);
    if (this.#asking) return;
    const { root, link, store, message } = this.#board;
    this.#asking = true;
    await this.#board.attempt(async () => {
      const step = await post(link.path("step/"), { step: this.#steps.length });
      if (step.game.id !== store.game.id) return;
      this.#steps[step.step] = step;
      store.receive(step.game);
      message.hush();
      this.#showStep(step.step, true);
      ignoreTaps(part(root, "step")); // a second tap would replace the step before it is read
    });
    this.#asking = false;
  }

  /** Fetches the steps that were taken before a reload or in another tab or, at the end, all of them. */
  async #catchUp() {
    const { root, link, store } = this.#board;
    const { id, outcome } = store.game;
    /** @type {{steps: Step[]}} */
    const { steps } = await get(link.path("steps/"));
    if (id !== store.game.id || steps.length < this.#steps.length) return;
    this.#steps = steps;
    const items = steps.map((step) => element("li", {}, step.text, element("small", {}, step.ruled_out_text)));
    part(root, "solution-steps").replaceChildren(...items);
    this.#showStep(outcome ? 0 : steps.length - 1, false);
  }

  /** @param {Puzzle} puzzle */
  #showTask(puzzle) {
    const stake =
      puzzle.rated && !puzzle.outcome ? _("Only your first answer counts. A step or a skip is a miss.") : "";
    const hasRoom = puzzle.clues.length < 5;
    const grid = hasRoom ? _("The grid is for your notes, with a line for each place.") : "";
    part(this.#board.root, "solution-steps").replaceChildren();
    this.#draw(headline(puzzle), `${goalWords(puzzle.rules)} ${grid} ${stake}`, {});
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Score & {row: number}} broken
   */
  #showBroken({ rules, clues, guesses }, broken) {
    const [would, did] = [broken, clues[broken.row]].map((score) => scoreWords(rules, score));
    const [title, values] = [_("Not this one"), { row: broken.row + 1, would, did }];
    const text = _("If that were the answer, row %(row)s would have scored %(would)s. It scored %(did)s.", values);
    this.#draw(title, text, { rows: [broken.row], tried: guesses[guesses.length - 1].code });
    speak(`${title}. ${text}`);
  }

  /**
   * While the puzzle runs, a step adds to the player's notes. Afterwards the notes are as they stood at that step.
   * @param {number} number
   * @param {boolean} aloud
   */
  #showStep(number, aloud) {
    const { root, store, markNotes } = this.#board;
    const step = this.#steps[number];
    if (!step) return;
    const { outcome } = store.game;
    const marks = new Map(all(root, "td [data-note]").flatMap((cell) => (outcome ? [[cell, ""]] : [])));
    for (const { ruled_out: out, placed } of this.#steps.slice(0, number + 1)) {
      for (const cell of this.#cells(out)) marks.set(cell, "out");
      for (const cell of this.#cells(placed)) marks.set(cell, "sure");
    }
    markNotes(marks);
    const count = outcome ? `${number + 1}/${this.#steps.length}` : number + 1;
    const title = _("Step %(number)s", { number: count });
    this.#draw(title, step.text, { rows: step.rows, cells: step.ruled_out, step: number });
    if (aloud) speak(`${title}. ${step.text} ${step.ruled_out_text}`);
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {{rows?: number[], cells?: Cell[], tried?: string, step?: number}} about
   */
  #draw(title, text, { rows = [], cells = [], tried = "", step = -1 }) {
    const { root, store } = this.#board;
    this.#shown = step;
    setText(part(root, "coach-title"), title);
    setText(part(root, "coach-text"), text);
    part(root, "tried").replaceChildren(tried && pegs(store.game.rules, tried));
    root.classList.toggle("mistaken", Boolean(tried));
    for (const [index, row] of all(root, ".clues li").entries()) row.classList.toggle("named", rows.includes(index));
    const fresh = this.#cells(cells);
    for (const cell of all(root, "td [data-note]")) cell.classList.toggle("named", fresh.includes(cell));
    for (const [name, to] of Object.entries({ earlier: step - 1, later: step + 1 })) {
      part(root, name).hidden = step < 0;
      part(root, name).setAttribute("aria-disabled", String(!this.#steps[to]));
    }
  }

  /** @param {Cell[]} cells */
  #cells(cells) {
    const { root } = this.#board;
    return cells.flatMap(({ place, symbol }) => all(root, `[data-place="${place + 1}"][data-note="${symbol}"]`));
  }
}
