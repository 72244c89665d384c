// The server draws again each element that has an id and data-live: when a time.countdown or a data-until runs out,
// when the page returns from the background, and when a script asks.

import { now, setTime } from "../lib/clock.js";
import { onShown } from "../lib/dom.js";
import { leave } from "../lib/navigation.js";
import { all } from "../lib/parts.js";
import { drawTimes } from "./times.js";

const LIVE = "[id][data-live]";
const LONGEST_PAUSE = 30000;

/** Each part as the server last drew it. The page itself may have been translated since. */
const drawn = new Map(all(document, LIVE).map((part) => [part.id, essence(part)]));
/** A second early, because the server reads its data before it stamps the page. */
let drawnAt = Number(document.body.dataset.now) * 1000 - 1000;
let latest = 0;
let failures = 0;
let retry = 0;

/** Resolves to false if it failed, and then tries again by itself. */
export async function redraw() {
  if (!drawn.size) return true;
  const attempt = ++latest;
  retryIn(LONGEST_PAUSE); // in case no answer ever comes
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  const html = await response?.text().catch(() => null);
  if (attempt !== latest) return true;
  if (!response || !html || response.status === 429 || response.status >= 500) {
    retryIn(Math.min(LONGEST_PAUSE, 1000 * 2 ** failures++));
    return false;
  }
  clearTimeout(retry);
  failures = 0;
  const page = new DOMParser().parseFromString(html, "text/html");
  const moved = response.redirected || !response.ok;
  if (!moved && page.body.dataset.player === document.body.dataset.player) show(page);
  else if (!document.querySelector("textarea")?.value)
    leave(() => (moved ? location.replace(response.url) : location.reload()));
  return true;
}

/**
 * Has the next redraw replace a part that a script has written over, even if the server draws it as before.
 * @param {HTMLElement} part
 */
export const forget = (part) => drawn.get(part.id)?.replaceChildren();

const redrawIfShown = () => document.hidden || redraw();

/** @param {number} pause */
function retryIn(pause) {
  clearTimeout(retry);
  retry = setTimeout(redrawIfShown, pause);
}

/** @param {Document} page */
function show(page) {
  setTime(Number(page.body.dataset.now));
  drawnAt = now();
  const before = new Map(drawn);
  for (const fresh of all(page, LIVE)) drawn.set(fresh.id, essence(fresh));
  for (const part of all(document, LIVE)) {
    const [fresh, old] = [page.getElementById(part.id), before.get(part.id)];
    if (fresh && old && part.isConnected && !old.isEqualNode(essence(fresh))) replace(part, fresh, old);
  }
  drawTimes();
  submitAutomaticForm();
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
  for (const field of /** @type {HTMLInputElement[]} */ (all(part, "input[id], textarea[id]"))) {
    if (field.value !== field.defaultValue) fresh.querySelector(`#${CSS.escape(field.id)}`)?.replaceWith(field);
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) part.removeAttribute(name);
  for (const { name, value } of Array.from(fresh.attributes)) part.setAttribute(name, value);
  part.replaceChildren(...Array.from(fresh.childNodes));
  if (!focused) return;
  part.tabIndex = -1;
  (focused.isConnected ? focused : part).focus({ preventScroll: true });
}

/** By fetch, since a plain submit would leave this page in the history, to trap the Back button. */
async function submitAutomaticForm() {
  const form = document.querySelector("form[data-automatic]");
  if (!(form instanceof HTMLFormElement)) return;
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  leave(() => (response?.redirected ? location.replace(response.url) : form.submit())); // which shows the refusal
}

setInterval(() => {
  const due = all(document, "time.countdown, [data-until]").filter((each) => {
    const until = Date.parse(each.dataset.until ?? each.getAttribute("datetime") ?? "");
    return drawnAt < until && until <= now();
  });
  if (due.length) {
    drawnAt = now();
    for (const each of due) each.closest("[data-expires]")?.remove();
    redrawIfShown();
  }
  drawTimes();
}, 1000);

onShown(redraw);
drawTimes();
submitAutomaticForm();
