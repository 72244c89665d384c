import { setText } from "../lib/dom.js";
import { part } from "../lib/parts.js";

/**
 * Keeps the status line saying how a running game stands.
 * @param {Board} board
 */
export function setUpStatus({ root, store, wording }) {
  store.watch(({ outcome }) => {
    const [status, detail] = outcome ? ["", ""] : wording.status(store);
    setText(part(root, "status"), status);
    setText(part(root, "progress"), detail);
  });
}
