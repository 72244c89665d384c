// What a secret duel adds to a board for two: setting one's code, and keeping it in view or covered.
// Its markup is templates/games/secret_duel.html.

import { get, post } from "../lib/api.js";
import { part, parts } from "../lib/parts.js";
import { recall, remember } from "../lib/storage.js";
import { setUpDuel } from "./duel.js";
import { pegs } from "./pieces.js";
import { solvers } from "./secret_words.js";

const COVERED = "secret-covered";
const ASK_AGAIN_AFTER = 3000;

/** @param {Board} board */
export function setUpSecretDuel(board) {
  const { root, store } = board;
  setUpDuel(board);
  store.watch(() => {
    for (const lid of parts(root, "answer")) {
      lid.parentElement?.classList.toggle("unset", store.unready.includes(1 - Number(lid.dataset.seat)));
    }
  });
  if (store.seat === null) return;
  setUpChoosing(board, store.seat);
  setUpOwnCode(board, store.seat);
  // Whoever has solved it can do no worse than draw, so resigning could only be a slip.
  store.watch((game) => {
    part(root, "resign").hidden = solvers(game).includes(store.seat ?? -1);
  });
}

/**
 * Until the player has a code, submitting the row sets it.
 * @param {Board} board
 * @param {number} seat
 */
function setUpChoosing(board, seat) {
  const { root, store, draft, link, message } = board;
  /** @param {{code: string} | {draw: true}} body */
  const send = (body) => board.attempt(async () => store.receive(await post(link.path("secret/"), body)));
  part(root, "draw-secret").addEventListener("click", () => send({ draw: true }));
  part(root, "instead").addEventListener("click", () => part(root, "submit").click());
  store.watch(({ outcome }) => {
    const choosing = !outcome && store.unready.includes(seat);
    if (board.instead && !choosing) {
      emptyRow(draft);
      message.hush();
      if (!outcome) board.focusEntry();
    }
    board.instead = choosing ? (code) => send({ code }) : null;
    part(root, "choosing").hidden = !choosing;
  });
}

/**
 * Fetches the player's code, which no snapshot holds, and lays it over the opponent's guesses.
 * @param {Board} board
 * @param {number} seat
 */
function setUpOwnCode({ root, store, draft, link }, seat) {
  const cover = part(root, "cover");
  let asked = false;

  /** @param {boolean} covered */
  const show = (covered) => cover.setAttribute("aria-pressed", String(covered));
  show(Boolean(recall(COVERED)));
  cover.addEventListener("click", () => {
    const covered = cover.getAttribute("aria-pressed") !== "true";
    remember(COVERED, covered);
    show(covered);
  });

  async function fetchCode() {
    try {
      const { code } = await get(link.path("secret/"));
      part(root, "own-code").replaceChildren(pegs(store.game.rules, code));
      cover.hidden = false;
      // A reload came between setting it and the reply.
      if (draft.code === code && !store.cluesOf(seat).length) emptyRow(draft);
    } catch (refusal) {
      if (/** @type {Refusal} */ (refusal).passing) setTimeout(fetchCode, ASK_AGAIN_AFTER);
    }
  }

  store.watch(({ outcome }) => {
    if (asked || outcome || store.unready.includes(seat)) return;
    asked = true;
    fetchCode();
  });
}

/**
 * Leaves nothing of the secret in the row, where it would be in view and one tap from going out as a guess.
 * @param {Draft} draft
 */
function emptyRow(draft) {
  draft.locks.fill(false);
  draft.clear();
}
