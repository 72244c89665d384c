// The page of a solo game in colors: a board, and the switch that lets them repeat.

import { setUpHints } from "../board/hints.js";
import { Board } from "../board.js";
import { post } from "../lib/api.js";
import { replaceAddress } from "../lib/navigation.js";
import { part } from "../lib/parts.js";
import { setCookie } from "../lib/storage.js";

const board = new Board(part(document, "board"));
setUpHints(board);
setUpRepeats(part(board.root, "repeats", HTMLInputElement));

/** @param {HTMLInputElement} toggle */
function setUpRepeats(toggle) {
  const { root, store } = board;
  const draw = () => {
    toggle.checked = store.game.rules.repeats;
    toggle.disabled = Boolean(store.game.guesses.length || store.game.outcome);
  };
  toggle.addEventListener("change", async () => {
    part(root, "entry").inert = true; // a guess made now would go to the game that is being replaced
    await board.attempt(() => deal(toggle.checked));
    part(root, "entry").inert = false;
    draw();
  });
  store.watch(draw);
}

/**
 * Deals a new game onto the same board, because an answer never changes.
 * @param {boolean} repeats
 */
async function deal(repeats) {
  const { store, draft, message } = board;
  /** @type {Snapshot} */
  const fresh = await post("/api/games/", { mode: "solo", repeats });
  if (store.game.guesses.length || draft.sent) return;
  setCookie("repeats", repeats ? "on" : "off");
  replaceAddress(`/games/${fresh.id}/`);
  store.swap(fresh);
  message.hush();
}
