import { part } from "../lib/parts.js";

/**
 * Lets the player give up, after asking whether they mean it.
 * @param {Board} board
 */
export function setUpResigning(board) {
  const { root, store, link } = board;
  const question = part(root, "confirm", HTMLDialogElement);
  part(root, "resign").addEventListener("click", () => question.showModal());
  part(root, "confirm-resign").addEventListener("click", () => board.attempt(() => link.act("resign/")));
  store.watch((_game, previous) => previous || question.close()); // it was asked of another game
}
