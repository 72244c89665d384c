// The few things that the players of a match can say to each other.

import { seatCards } from "../board/duel.js";
import { playerName } from "../board/words.js";
import { element, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";

/** @type {Record<string, string>} */
const PHRASES = {
  hello: _("Hello!"),
  good_luck: _("Good luck"),
  nice: _("Nice one!"),
  close: _("So close!"),
  good_game: _("Good game"),
  thanks: _("Thank you"),
};
const BUBBLE_TIME = 4000;

/** @param {Board} board */
export function setUpPhrases(board) {
  board.link.socket.on("phrase", ({ seat, phrase }) => PHRASES[phrase] && showBubble(board, seat, PHRASES[phrase]));
  if (board.store.isPlaying) setUpMenu(board);
}

/** @param {Board} board */
function setUpMenu({ root, link, message }) {
  const [opener, menu] = [part(root, "say"), part(root, "phrases")];
  /** @param {boolean} shown */
  const show = (shown) => {
    menu.hidden = !shown;
    opener.setAttribute("aria-expanded", String(shown));
  };
  document.addEventListener("click", (event) => show(event.composedPath().includes(opener) && Boolean(menu.hidden)));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  for (const [phrase, text] of Object.entries(PHRASES)) {
    /** @param {MouseEvent} event */
    const click = ({ detail: byPointer }) => {
      const sent = link.socket.send({ type: "phrase", phrase });
      if (!sent) message.complain(_("The site cannot be reached. Check your connection."), "offline");
      if (!byPointer) opener.focus();
    };
    menu.append(element("button", { class: "button small", click }, text));
  }
}

/**
 * @param {Board} board
 * @param {number} seat
 * @param {string} text
 */
function showBubble({ root, store }, seat, text) {
  const card = seatCards(root).find(({ index }) => index === seat)?.card;
  const bubble = element("span", { class: "bubble" }, text);
  card?.querySelector(".bubble")?.remove();
  card?.append(bubble);
  speak(`${playerName(store, seat)}: ${text}`);
  setTimeout(() => bubble.remove(), BUBBLE_TIME);
}
