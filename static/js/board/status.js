import { setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

/**
 * Keeps the words on the lid saying how the game stands.
 * @param {Board} board
 */
export function setUpStatus({ root, store, wording }) {
  store.watch(({ outcome }) => {
    const [status, detail] = outcome ? ["", _("The answer")] : wording.status(store);
    setText(part(root, "status"), status);
    setText(part(root, "progress"), detail);
  });
}
