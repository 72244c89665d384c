import { post } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { recall, remember } from "../lib/storage.js";
import { pegs } from "./pieces.js";

/** @typedef {{game: Snapshot, code: string, remaining: number, wait: string | null}} Hint */

/**
 * Makes the Hint button show the solver's guess, which stays until the next guess is made, also across a reload.
 * A page's script calls this, so that a mode without hints does not load it.
 * @param {Board} board
 */
export function setUpHints(board) {
  const { store, link, message, traits } = board;
  if (!traits.hints || !store.isPlaying) return;
  /** @type {Hint | "loading" | null} */
  let hint = null;
  /** @type {Hint | "loading" | null} */
  let shown = null;

  function draw() {
    const { id, guesses, outcome } = store.game;
    const game = hint !== "loading" && hint?.game;
    if (outcome || (game && (game.id !== id || game.guesses.length < guesses.length))) hint = null;
    // A hint waits for the CPU's move, which it has counted and the board may be holding back.
    const due = hint && game && game.guesses.length > guesses.length ? "loading" : hint;
    if (due === shown) return;
    shown = due;
    board.advised = due === "loading" ? "" : (due?.code ?? "");
    message.pin(...(due === "loading" ? [_("Working out a hint…")] : due ? advice(board, due) : []));
  }

  part(board.root, "hint").addEventListener("click", async () => {
    message.hush();
    if (hint) return;
    hint = "loading";
    draw();
    await board.attempt(async () => {
      const reply = await post(link.path("hint/"));
      hint = reply;
      remember("hint", reply);
      store.receive(reply.game);
    });
    if (hint === "loading") hint = null;
    draw();
  });
  store.watch((_game, previous) => {
    if (!previous) hint = recall("hint"); // and `draw` drops it if it is another game's, or stale
    draw();
  });
}

/**
 * @param {Board} board
 * @param {Hint} hint
 */
function advice(board, { game, code, remaining, wait }) {
  const use = () => {
    board.draft.fill(code);
    board.focusEntry();
  };
  // Not a .button, which site/taps.js would hold back: using a hint by mistake costs nothing.
  const button = element("button", { "data-part": "use-hint", class: "tool strong", click: use }, _("Use it"));
  const words =
    wait ?? ngettext("%(count)s answer remains. Try this:", "%(count)s answers remain. Try this:", remaining);
  return [element("span", { class: "advice pegs-small" }, element("span", {}, words), pegs(game.rules, code), button)];
}
