import { setTime } from "../lib/clock.js";
import { leave } from "../lib/navigation.js";
import { all } from "../lib/parts.js";
import { drawTimes } from "./times.js";

const LIVE = "[id][data-live]";
const FIELDS = "input[id], textarea[id]";
const LONGEST_PAUSE = 30000;

/** @type {Map<string, HTMLInputElement>} By id. Kept, since a later redraw may bring back a form that one took away. */
const fields = new Map();

/** Fetches the page again, and replaces the live parts that the server draws differently. live.js says when. */
export class Redrawer {
  /** Each part as the server last drew it. The page itself may have been translated since. */
  #drawn;
  #latest = 0;
  #failures = 0;
  #retry = 0;

  /** @param {HTMLElement[]} parts As they came from the server. */
  constructor(parts) {
    this.#drawn = new Map(parts.map((part) => [part.id, essence(part)]));
    submitAutomaticForm();
  }

  async redraw() {
    const attempt = ++this.#latest;
    this.#retryIn(LONGEST_PAUSE); // in case no answer ever comes
    const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
    const html = await response?.text().catch(() => null);
    if (attempt !== this.#latest) return true;
    if (!response || !html || response.status === 429 || response.status >= 500) {
      this.#retryIn(Math.min(LONGEST_PAUSE, 1000 * 2 ** this.#failures++));
      return false;
    }
    clearTimeout(this.#retry);
    this.#failures = 0;
    const page = new DOMParser().parseFromString(html, "text/html");
    const moved = response.redirected || !response.ok;
    const isWriting = document.querySelector("textarea")?.value;
    if (!moved && page.body.dataset.player === document.body.dataset.player) this.#show(page);
    else if (!isWriting) leave(() => (moved ? location.replace(response.url) : location.reload()));
    return true;
  }

  /**
   * Has the next redraw replace a part that a script has written over, even if the server draws it as before.
   * @param {HTMLElement} part
   */
  forget(part) {
    this.#drawn.get(part.id)?.replaceChildren();
  }

  /** @param {number} pause */
  #retryIn(pause) {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => document.hidden || this.redraw(), pause);
  }

  /** @param {Document} page */
  #show(page) {
    setTime(Number(page.body.dataset.now));
    const before = new Map(this.#drawn);
    for (const fresh of all(page, LIVE)) this.#drawn.set(fresh.id, essence(fresh));
    for (const part of all(document, LIVE)) {
      const [fresh, old] = [page.getElementById(part.id), before.get(part.id)];
      if (fresh && old && part.isConnected && !old.isEqualNode(essence(fresh))) replace(part, fresh, old);
    }
    drawTimes();
    submitAutomaticForm();
  }
}

/**
 * Copies a part without what differs each time that it is drawn.
 * @param {HTMLElement} part
 */
function essence(part) {
  const copy = /** @type {HTMLElement} */ (part.cloneNode(true));
  for (const token of all(copy, "[name=csrfmiddlewaretoken]")) token.remove();
  for (const time of all(copy, "time.countdown, time.local")) time.replaceChildren();
  return copy;
}

/**
 * Keeps the part's own element, which may be a live region, and what has been typed in it.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 * @param {HTMLElement} old
 */
function replace(part, fresh, old) {
  const focused = part.contains(document.activeElement) && /** @type {HTMLElement} */ (document.activeElement);
  for (const field of /** @type {HTMLInputElement[]} */ (all(part, FIELDS))) fields.set(field.id, field);
  for (const [id, field] of fields) {
    if (field.value !== field.defaultValue) fresh.querySelector(`#${CSS.escape(id)}`)?.replaceWith(field);
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) part.removeAttribute(name);
  for (const { name, value } of Array.from(fresh.attributes)) part.setAttribute(name, value);
  part.replaceChildren(...Array.from(fresh.childNodes));
  if (!focused) return;
  const sameLink = all(part, "a").find((link) => link.isEqualNode(focused));
  part.tabIndex = -1;
  (focused.isConnected ? focused : (sameLink ?? part)).focus({ preventScroll: true });
}

/** By fetch, since a plain submit would leave this page in the history, to trap the Back button. */
async function submitAutomaticForm() {
  const form = document.querySelector("form[data-automatic]");
  if (!(form instanceof HTMLFormElement)) return;
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  leave(() => (response?.redirected ? location.replace(response.url) : form.submit())); // which shows the refusal
}
