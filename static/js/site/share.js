// Buttons with data-copy put that text on the clipboard. Those with data-share open a phone's share sheet.

import { element, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const { copy, share } = button.dataset;
  if (share && navigator.share && matchMedia("(pointer: coarse)").matches) {
    return navigator.share({ text: share }).catch(() => {}); // closing the sheet rejects
  }
  await toClipboard(copy ?? share, button);
  button.dataset.label ??= button.textContent;
  button.textContent = _("Copied");
  speak(_("Copied"));
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

async function toClipboard(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard API needs https, which a game on a home network lacks.
    const field = element("textarea", { class: "spoken", readonly: "" }, text);
    button.after(field);
    field.select();
    document.execCommand("copy");
    field.remove();
    button.focus();
  }
}
