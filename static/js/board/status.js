import { part } from "../lib/parts.js";

/**
 * Keeps the status line saying how a running game stands.
 * @param {Board} board
 */
export function setUpStatus({ root, store, wording }) {
  store.watch(({ outcome }) => {
    const [status, detail] = outcome ? ["", ""] : wording.status(store);
    part(root, "status").textContent = status;
    part(root, "progress").textContent = detail;
  });
}
