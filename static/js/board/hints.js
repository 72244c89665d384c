import { post } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { pegs } from "./pieces.js";

/**
 * Makes the Hint button show the solver's guess, with a button that copies it to the row.
 * @param {Board} board
 */
export function setUpHints(board) {
  part(board.root, "hint").addEventListener("click", () => board.attempt(() => hint(board)));
}

/** @param {Board} board */
async function hint(board) {
  const { store, link, draft, message } = board;
  /** @type {{game: Snapshot, code: string, remaining: number}} */
  const { game, code, remaining } = await post(link.path("hint/"));
  if (game.id !== store.game.id) return;
  store.receive(game);
  const use = () => {
    draft.fill(code);
    message.hush();
    board.focusEntry();
  };
  const button = element("button", { "data-part": "use-hint", class: "button small", click: use }, _("Use it"));
  message.tell(
    ngettext("%(count)s answer remains. Try this:", "%(count)s answers remain. Try this:", remaining),
    element("span", { class: "row apart pegs-small" }, pegs(game.rules, code), button),
  );
}
