// The invitations and notices under the header. They push a page down, but lie over the heading of a board.

import { post } from "../lib/api.js";
import { avatar } from "../lib/avatar.js";
import { $, $$, element, onShown, sentence, setText, verbatim } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { leave } from "../lib/navigation.js";
import { chime } from "../lib/sound.js";
import { lobby, watchLobby } from "./state.js";

/** A notice that was on the screen for less, because its page was on the way out, comes again on the next. */
const READ_AFTER = 1500;
const TICKED = ["checkbox", "radio"];
const VARIANTS = { shared: _("Shared answer"), secret: _("Secret duel") };

const list = $("#invitations");
/** @type {Map<string, HTMLElement>} By room and version. */
const invitations = new Map();
/** @type {Set<number>} The notices that this page has taken. One stays on it after it counts as read. */
const taken = new Set();
const title = document.title;
let calling = false;

watchLobby((state) => {
  showInvitations(state.invitations);
  showNotices();
  if (state.queue) for (const offer of $$('[href$="?seek"]', list)) offer.closest(".notice").remove();
});
onShown(showNotices);

/** @param {Invitation[]} open */
function showInvitations(open) {
  const wanted = new Map(open.map((invitation) => [`${invitation.room}.${invitation.version}`, invitation]));
  for (const [key, card] of invitations) {
    if (!wanted.delete(key)) {
      card.remove();
      invitations.delete(key);
    }
  }
  for (const [key, invitation] of wanted) invitations.set(key, show(invitationCard(invitation)));
  if (wanted.size) chime();
}

/** @param {Invitation} invitation */
function invitationCard({ room, from, avatar: pegs, variant, digits, turn_seconds: seconds, version }) {
  const challenge = element("b", {}, ...sentence(_("%(name)s challenges you.", { name: verbatim(from) })));
  const problem = element("span", { class: "bad" });
  const decline = () =>
    post(`/api/rooms/${room}/dismiss/`, { version }).then(
      () => card.remove(),
      ({ message }) => setText(problem, message),
    );
  const code = digits ? _("%(count)s digits", { count: digits }) : _("4 colors");
  const time = seconds > 60 ? _("5 min a turn") : _("60 s a turn");
  const terms = element("small", {}, [VARIANTS[variant], code, time].join(" · "));
  const card = makeCard(
    [challenge, " ", terms, " ", problem],
    element("a", { class: "button small primary", href: `/rooms/${room}/?version=${version}` }, _("Accept")),
    element("button", { class: "button small", click: decline }, _("Decline")),
  );
  card.prepend(avatar(pegs));
  card.classList.add("invitation");
  return card;
}

function showNotices() {
  if (!lobby) return;
  callOut(document.hidden ? lobby.notices.find(({ calls }) => calls) : undefined);
  if (document.hidden) return;
  for (const notice of lobby.notices.filter(({ id }) => !taken.has(id))) {
    taken.add(notice.id);
    if (notice.link === location.pathname)
      markRead(notice); // that page tells it itself
    else if (notice.calls && !isBusy()) leave(() => location.assign(notice.link));
    else show(noticeCard(notice));
  }
}

/**
 * A tab in the background chimes, and shows a call in its title for as long as that stands.
 * @param {Notice} [call]
 */
function callOut(call) {
  if (Boolean(call) === calling) return;
  calling = Boolean(call);
  document.title = call ? ["●", call.text].join(" ") : title;
  if (call) chime();
}

/** Whether leaving would cost the player something: a game on a clock, a race's big screen, or what they have typed. */
function isBusy() {
  const fields = /** @type {HTMLInputElement[]} */ ($$('main :is(textarea, input:not([type="hidden"]))'));
  const typed = fields.some(({ value, defaultValue, type }) => value !== defaultValue && !TICKED.includes(type));
  return typed || Boolean($('.projecting, .game:not(.watching) [data-part="connection"]'));
}

/** @param {Notice} notice */
function noticeCard(notice) {
  const click = () => {
    card.remove();
    markRead(notice);
  };
  const card = makeCard(
    sentence(notice.text.replace("%(name)s", verbatim(notice.name ?? ""))),
    notice.link && element("a", { class: "button small primary", href: notice.link }, notice.button),
    element("button", { class: "button small", click }, _("Close")),
  );
  if (notice.avatar) card.prepend(avatar(notice.avatar));
  const timer = setInterval(
    () => document.hidden || markRead(notice).then((done) => done && clearInterval(timer)),
    READ_AFTER,
  );
  return card;
}

/**
 * Resolves to false if it is worth trying again.
 * @param {Notice} notice
 */
function markRead({ id }) {
  return post(`/api/notices/${id}/read/`).then(Boolean, ({ passing }) => !passing);
}

/**
 * @param {(Node | string)[]} words
 * @param {(Node | string)[]} buttons
 * @returns {HTMLElement}
 */
function makeCard(words, ...buttons) {
  return element("div", { class: "notice" }, element("p", {}, ...words), element("div", { class: "row" }, ...buttons));
}

/**
 * Brings a card into view too, unless the player is typing.
 * @param {HTMLElement} card
 */
function show(card) {
  list.append(card);
  if (!document.activeElement?.matches("input, textarea")) card.scrollIntoView({ block: "nearest" });
  return card;
}
