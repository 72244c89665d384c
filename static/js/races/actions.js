// The buttons that act on a race. Each names its action in data-action.

import { setText, showDialog } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all, part } from "../lib/parts.js";

/** @param {Feed} feed */
export function setUpActions(feed) {
  // On the document, because the server may draw a button again.
  document.addEventListener("click", ({ target }) => {
    const action = target instanceof HTMLElement && target.dataset.action;
    if (action === "end") askToEnd(feed);
    else if (action) attempt(feed, action);
  });
  feed.watch(({ state, starts_at: start, again }) => {
    for (const button of all(document, '[data-action="start"]')) button.hidden = Boolean(start) || state === "over";
    for (const button of all(document, '[data-action="again"]')) button.hidden = Boolean(again) || state !== "over";
  });
}

/**
 * Acts, and says why if that is refused.
 * @param {Feed} feed
 * @param {string} action
 */
export async function attempt(feed, action, body = {}) {
  await feed.act(action, body).catch((refusal) => showDialog(refusal.message));
}

/**
 * Asks before an action that cannot be undone.
 * @param {string} question
 * @param {string} label
 * @param {() => void} action
 */
export function ask(question, label, action) {
  setText(part(document, "question-text"), question);
  Object.assign(part(document, "question-yes"), { textContent: label, onclick: action });
  part(document, "question", HTMLDialogElement).showModal();
}

/** @param {Feed} feed */
function askToEnd(feed) {
  const question = feed.race.starts_at
    ? _("End the race for everyone? Codes that are not solved yet score nothing.")
    : _("The race has not started. Call it off for everyone?");
  ask(question, _("End the race"), () => attempt(feed, "end"));
}
