// Who is at a match's table and, once it has ended, how the rematch stands.

import { seatCards } from "../board/duel.js";
import { playerName } from "../board/words.js";
import { setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part, parts } from "../lib/parts.js";
import { setUpRematch } from "./rematch.js";

/** @param {boolean} online */
const presence = (online) => (online ? _("online") : _("offline"));

/** @param {Board} board */
export function setUpTable({ root, store, link }) {
  /** @type {Table | null} */
  let table = null;

  function draw() {
    if (!table) return;
    for (const { index, card } of seatCards(root)) {
      for (const state of parts(card, "presence")) {
        setText(state, index === store.seat || table.blocked[index] ? "" : `${presence(table.online[index])} · `);
        state.classList.toggle("away", !table.online[index] && !store.game.outcome);
      }
    }
  }

  link.socket.on("table", (frame) => {
    if (table) speakOfOpponent(store, frame, table);
    table = frame;
    draw();
  });
  setUpRematch(root, link.socket, store.seat, (text) => setText(part(root, "rematch-status"), text));
  store.watch(draw);
}

/**
 * @param {Store} store
 * @param {Table} table
 * @param {Table} previous
 */
function speakOfOpponent(store, { online, blocked }, previous) {
  if (store.seat === null) return;
  const other = 1 - store.seat;
  if (blocked[other]) return;
  if (online[other] !== previous.online[other]) speak(`${playerName(store, other)}: ${presence(online[other])}`);
}
