// The page of a solo game in colors: a board, and the switch that lets them repeat.

import { setUpHints } from "../board/hints.js";
import { Board } from "../board.js";
import { post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { replaceAddress } from "../lib/navigation.js";
import { part } from "../lib/parts.js";
import { setCookie } from "../lib/storage.js";

const board = new Board(part(document, "board"));
setUpHints(board);
setUpRepeats(part(document, "repeats", HTMLInputElement));

/** @param {HTMLInputElement} toggle */
function setUpRepeats(toggle) {
  const { root, store, message } = board;
  const isFixed = () => Boolean(store.game.guesses.length || store.game.outcome);
  const draw = () => {
    toggle.checked = store.game.rules.repeats;
    toggle.ariaDisabled = String(isFixed()); // and not disabled, so that a tap can be told why
  };
  toggle.addEventListener("click", (event) => {
    if (event.detail) board.focusEntry(); // or typing would stay in the header
    if (!isFixed()) return;
    event.preventDefault();
    message.tell(_("Repeat colors can be changed only before a game’s first guess."));
  });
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
  part(board.root, "game-id", HTMLInputElement).value = fresh.id;
  store.swap(fresh);
  message.hush();
}
