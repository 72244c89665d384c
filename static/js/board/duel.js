// What two seats add to a board, whether a person or the CPU has the other. Its markup is templates/games/duel.html.

import { speak, verbatim } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part, parts } from "../lib/parts.js";
import { chime } from "../lib/sound.js";
import { playerName, progress } from "./words.js";

/** Seconds that the call to a turn waits, so that the sound of the last guess has finished. */
const AFTER_THE_SCORE = 0.35;

/** @type {typeof playerName} */
export const nameInSentence = (store, index) => verbatim(playerName(store, index));

/** @type {Omit<Wording, "worth">} */
export const DUEL_WORDING = {
  status: (store) => [whoseTurn(store), progress(store.game)],

  verdict({ reason, winner }, store) {
    if (reason === "aborted") return _("Match aborted");
    if (winner === null) return _("Draw");
    if (!store.isPlaying) return _("%(name)s won", { name: nameInSentence(store, winner) });
    return winner === store.seat ? _("You won") : _("You lost");
  },

  cause({ reason, winner }, store) {
    const number = store.game.guesses.length;
    if (reason === "aborted") return _("The match never got going, so nothing counts.");
    if (winner === null) return _("Nobody solved it in %(number)s guesses.", { number });
    const lost = store.seat === 1 - winner;
    const values = { number, name: nameInSentence(store, 1 - winner), finder: nameInSentence(store, winner) };
    if (reason === "resigned") return lost ? _("You resigned.") : _("%(name)s resigned.", values);
    if (reason === "timeout") return lost ? _("You ran out of time.") : _("%(name)s ran out of time.", values);
    if (winner === store.seat) return _("Solved on guess %(number)s.", values);
    return _("Solved on guess %(number)s by %(finder)s", values);
  },
};

/** @param {Store} store */
function whoseTurn(store) {
  const mover = store.game.to_move ?? 0;
  if (store.isMyTurn) return _("Your turn");
  if (store.game.players[mover].kind === "cpu") return _("CPU is thinking…");
  return store.isPlaying ? _("Opponent’s turn") : _("%(name)s to guess", { name: nameInSentence(store, mover) });
}

/**
 * Returns each seat's index and card.
 * @param {HTMLElement} root
 */
export const seatCards = (root) => parts(root, "seat").map((card) => ({ index: Number(card.dataset.seat), card }));

/**
 * Calls `listener` as each turn begins, the present one included.
 * @param {Store} store
 * @param {() => void} listener
 */
function onTurn(store, listener) {
  store.watch((game, previous) => {
    if (!game.outcome && (!previous || turnOf(previous) !== turnOf(game))) listener();
  });
}

/** @param {Snapshot} game */
const turnOf = ({ to_move: mover, guesses, players }) => [mover, guesses.length, players.map((p) => p.ready)].join();

/**
 * Shows whose turn it is on the seats and in the tab's title, tells a screen reader, and chimes.
 * @param {Board} board
 */
export function setUpDuel({ root, store, wording }) {
  const title = document.title;
  const status = () => wording.status(store)[0];
  store.watch(({ outcome }) => {
    for (const { index, card } of seatCards(root)) {
      card.classList.toggle("to-move", store.awaits(index));
      card.classList.toggle("winner", index === outcome?.winner);
    }
    root.classList.toggle("my-turn", store.isMyTurn);
    document.title = outcome ? title : `${store.awaits(store.seat) ? "● " : ""}${status()} · ${title}`;
    part(root, "cause").classList.toggle("clipped", outcome?.reason === "solved"); // it ends in a name
  });
  onTurn(store, () => {
    speak(status());
    if (store.awaits(store.seat)) chime(AFTER_THE_SCORE);
  });
}
