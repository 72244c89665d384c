// Buttons with data-copy put that text on the clipboard. Those with data-share open a phone's share sheet.

import { element, showDialog, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @type {WeakSet<HTMLElement>} The buttons that say "Copied" in place of their label. */
const confirming = new WeakSet();

/** @param {HTMLElement} button */
export async function press(button) {
  const { share, copy: text = share ?? "" } = button.dataset;
  if (share && matchMedia("(pointer: coarse)").matches && (await offerSheet(share))) return;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return offerText(text, button); // it needs https and a permission, which a home network or an app may lack
  }
  confirmCopy(button);
}

/**
 * Resolves to false if there is no sheet to open. One that the player closes, or that is open already, has opened.
 * @param {string} text
 */
async function offerSheet(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return ["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name);
  }
}

/**
 * Selects the text in a dialog, which stays open unless the older way of copying works.
 * @param {string} text
 * @param {HTMLElement} button
 */
function offerText(text, button) {
  const rows = text.split("\n").length + 1;
  const field = element("textarea", { readonly: "", translate: "no", rows, "aria-label": _("Text to copy") }, text);
  const dialog = showDialog(_("This browser did not allow copying. Copy the text by hand."), field);
  field.select();
  if (!document.execCommand("copy")) return;
  dialog.close();
  confirmCopy(button);
}

/** @param {HTMLElement} button */
function confirmCopy(button) {
  speak(_("Copied"));
  if (confirming.has(button)) return;
  confirming.add(button);
  const label = Array.from(button.childNodes);
  button.replaceChildren(_("Copied"));
  setTimeout(() => {
    button.replaceChildren(...label);
    confirming.delete(button);
  }, 2000);
}
