// Posts the forms inside [data-in-place] without leaving the page, and then redraws it. A form that leads back to
// its own page would otherwise put that page in the history twice, and Back would seem to do nothing.

import { showDialog } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { leave } from "../lib/navigation.js";
import { release } from "../site/forms.js";
import { redraw } from "../site/live.js";

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { submitter } = event;
  if (event.defaultPrevented || form.method !== "post" || !form.closest("[data-in-place]")) return;
  event.preventDefault();
  const body = new FormData(form, submitter);
  submitter?.closest("dialog")?.close();
  try {
    // Not form.action, which a button named "action" hides.
    const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const refusal = page.querySelector(response.ok ? ".messages .error" : "main p")?.textContent;
    if (refusal) showDialog(refusal);
    else if (!response.ok) throw new Error(response.statusText);
    else if (new URL(response.url).pathname !== location.pathname) return leave(() => location.replace(response.url));
    await redraw();
  } catch {
    showDialog(_("The site cannot be reached. Check your connection."));
  } finally {
    release(form);
  }
});
