// What a board sounds like, and the switch for it.

import { part } from "../lib/parts.js";
import { play, setSound, soundIsOn } from "../lib/sound.js";
import { endingOf } from "./result.js";

const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21];
const DRAWN = { notes: [4, 4], step: 0.16, volume: 0.12, buzz: [60] };
const ENDINGS = {
  won: { notes: [0, 4, 7, 12, 16], step: 0.09, volume: 0.14, buzz: [30, 50, 30, 50, 90] },
  lost: { notes: [3, -1, -5], step: 0.16, volume: 0.12, buzz: [150] },
  drawn: DRAWN,
  watched: DRAWN,
};

/**
 * Plays the tick of a peg, higher for each place along the row.
 * @param {number} at
 */
export const soundPlace = (at) => play({ notes: [SCALE[at] - 5], step: 0.025, volume: 0.1, buzz: [8] });

/**
 * Plays a high note for each hit and a lower one for each blow, or one dull note for neither.
 * @param {Score} score
 */
function soundScore({ hits, blows }) {
  const notes = [...Array(hits).fill(12), ...Array(blows).fill(4)];
  play({ notes: notes.length ? notes : [-10], step: notes.length > 4 ? 0.03 : 0.06, volume: 0.1, buzz: [20] });
}

/** @param {Board} board */
export function setUpSounds({ root, store }) {
  const button = part(root, "sound");
  const draw = () => button.setAttribute("aria-pressed", String(soundIsOn()));
  button.addEventListener("click", () => {
    setSound(!soundIsOn());
    draw();
  });
  addEventListener("storage", draw); // another tab has the same switch
  draw();
  store.watch(({ guesses, outcome }, previous) => {
    if (!previous || previous.outcome) return;
    if (outcome) play(ENDINGS[endingOf(outcome, store)]);
    else if (guesses.length > previous.guesses.length) soundScore(guesses[guesses.length - 1]);
  });
}
