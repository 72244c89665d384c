// A form is posted once, with the present CSRF token, and only as the player for whom its page was drawn.

import { csrfToken, get } from "../lib/api.js";
import { element, showDialog } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { signInPath } from "../lib/navigation.js";
import { all } from "../lib/parts.js";

const TOKEN = "csrfmiddlewaretoken";
/** A page that is still here after this long was answered with a download, or not at all. */
const PATIENCE = 15000;

const { player } = document.body.dataset;
/** The token under which that player was last known to be signed in. Signing in changes it. */
let knownToken = csrfToken();
/** @type {HTMLFormElement | null} The form whose player has just been checked. */
let checked = null;
/** @type {Map<HTMLFormElement, () => void>} The forms on their way, and what frees each. */
const sending = new Map();

addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has(TOKEN) && csrfToken()) formData.set(TOKEN, player ? knownToken : csrfToken());
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post" || event.submitter?.getAttribute("formmethod")) return;
  if (sending.has(form)) return event.preventDefault();
  hold(form, event.submitter);
  if (player && checked !== form && (csrfToken() !== knownToken || holdsText(form))) {
    event.preventDefault();
    sendIfSamePlayer(form, event.submitter);
  }
  checked = null;
});

addEventListener("pageshow", ({ persisted }) => persisted && freeAll());
Reflect.get(window, "navigation")?.addEventListener("navigateerror", freeAll); // the load was stopped

/**
 * Whether the form has typed text, which would be lost on the way to the sign-in page.
 * @param {HTMLFormElement} form
 */
function holdsText(form) {
  return all(form, 'textarea, input[type="text"]').some((field) => /** @type {HTMLInputElement} */ (field).value);
}

/**
 * Lets a form be sent again, after a script has sent it and kept the page.
 * @param {HTMLFormElement} form
 */
export function release(form) {
  sending.get(form)?.();
}

function freeAll() {
  for (const free of sending.values()) free();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function hold(form, button) {
  const timer = setTimeout(free, PATIENCE);
  function free() {
    clearTimeout(timer);
    sending.delete(form);
    button?.removeAttribute("aria-disabled");
  }
  sending.set(form, free);
  button?.setAttribute("aria-disabled", "true");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function sendIfSamePlayer(form, button) {
  const reply = await get("/api/player/").catch((refusal) => refusal);
  release(form);
  if (reply instanceof Error) return showDialog(reply.message);
  if (String(reply.id) === player) {
    [knownToken, checked] = [csrfToken(), form];
    return button ? button.click() : form.submit();
  }
  if (reply.id) return showDialog(_("Nothing was sent: another player has signed in. Reload to go on as them."));
  const link = element("a", { class: "button primary", href: signInPath(), target: "_blank" }, _("Sign in"));
  showDialog(_("Nothing was sent: you have been signed out. Sign in, then send it again from this tab."), link);
}
