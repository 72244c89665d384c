// Parts of a page that are marked data-live are drawn again by the server, so no list exists twice.

import { $, $$ } from "../lib/dom.js";
import { leave } from "../lib/navigation.js";

let latest = 0;

export async function redraw(url = location.href) {
  const attempt = ++latest;
  const response = await fetch(url).catch(() => null);
  const html = await response?.text().catch(() => null);
  if (!html || attempt !== latest || response.status === 429 || response.status >= 500) return;
  if (response.redirected || !response.ok) return leave(() => location.replace(response.url));
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of $$("[data-live]")) {
    const fresh = page.getElementById(part.id);
    // By text, since the CSRF tokens in the markup differ every time.
    if (fresh && fresh.textContent !== part.textContent) replace(part, fresh);
  }
  submitAutomaticForm();
}

function replace(part, fresh) {
  const hadFocus = part.contains(document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  if (hadFocus) {
    part.tabIndex = -1;
    part.focus({ preventScroll: true });
  }
}

/** By fetch, since a plain submit would leave this page in the history, to trap the Back button. */
async function submitAutomaticForm() {
  const form = $("form[data-automatic]");
  if (!form) return;
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  leave(() => (response?.redirected ? location.replace(response.url) : form.submit())); // which shows the refusal
}

submitAutomaticForm();
