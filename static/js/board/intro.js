import { part, parts } from "../lib/parts.js";
import { setCookie } from "../lib/storage.js";

/**
 * Lets the first visit's note be dismissed. There is one under the history for phones, and one beside it.
 * @param {Board} board
 */
export function setUpIntro({ root, store }) {
  const dismiss = () => {
    for (const intro of parts(root, "intro")) {
      setCookie(intro.dataset.cookie, "seen");
      intro.remove();
    }
  };
  for (const button of parts(root, "dismiss-intro")) {
    button.addEventListener("click", () => {
      dismiss();
      part(root, "slots").focus();
    });
  }
  // It gives way as soon as it would push a guess out of sight.
  store.watch(({ outcome }, previous) => {
    if (previous && (outcome || parts(root, "history").some((list) => list.scrollTop > 0))) dismiss();
  });
}
