// The time left in a turn, and the wait before the first.

import { seatCards } from "../board/duel.js";
import { minutesAndSeconds, now } from "../lib/clock.js";
import { setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { chime } from "../lib/sound.js";

const LOW_TIME = 10000;

/** @param {Board} board */
export function setUpClocks(board) {
  const { root, store, link } = board;
  store.watch(() => draw(board));
  setInterval(() => draw(board), 200);
  if (!store.isPlaying) return;
  part(root, "abort").addEventListener("click", () => board.attempt(() => link.act("abort/")));
}

/** @param {Board} board */
function draw({ root, store }) {
  const { deadline, outcome, turn_seconds: seconds } = store.game;
  part(root, "waiting-note").hidden = Boolean(deadline || outcome);
  for (const { index, card } of seatCards(root)) {
    const clock = part(card, "clock");
    const running = deadline && seconds && store.awaits(index);
    const left = running ? Math.min(Date.parse(deadline) - now(), seconds * 1000) : Infinity;
    const low = left <= LOW_TIME;
    if (low && !clock.classList.contains("low") && index === store.seat) {
      speak(_("10 seconds left"));
      chime();
    }
    clock.classList.toggle("low", low);
    setText(clock, running ? minutesAndSeconds(left) : "");
  }
}
