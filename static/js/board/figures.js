// The figures of an ending. What the game earned is in the snapshot and shows at once. Skill, Luck and the rest take
// the server some work, so they are asked for afterwards, and fill places that are kept for them.

import { get } from "../lib/api.js";
import { element, speak } from "../lib/dom.js";
import { _, number } from "../lib/i18n.js";
import { all, part } from "../lib/parts.js";

/** Milliseconds to wait before each further try, while the server is busy or out of reach. */
const PAUSES = [1500, 4000];

/**
 * Fills in the figures, and then sends the server's reply as the detail of an "ending" event on the board's root.
 * @param {Board} board
 */
export function setUpFigures(board) {
  const { root, store, link, wording } = board;
  const tally = part(root, "tally");
  store.watch(async (game, previous) => {
    if (!game.outcome || previous?.outcome) return;
    const earned = wording.worth(game.outcome, store);
    part(root, "figures").hidden = !game.guesses.length && !earned;
    for (const value of all(tally, "dd")) value.textContent = "";
    draw(part(root, "worth"), earned ?? { label: "", value: "" });
    part(root, "remarks").textContent = "";
    part(root, "remarks").classList.remove("best");
    if (earned && previous) speak(inWords(earned));

    tally.ariaBusy = "true";
    const ending = await fetchEnding(link.path("ending/"), PAUSES);
    if (store.game.id !== game.id) return;
    tally.ariaBusy = "false";
    drawEnding(board, ending ?? { figures: [], lines: [_("Skill and Luck are in the review.")], best: false }, earned);
    if (!ending) return;
    if (previous) speak([...ending.figures.map(inWords), ...ending.lines].join(". "));
    root.dispatchEvent(new CustomEvent("ending", { detail: ending, bubbles: true }));
  });
}

/**
 * Resolves to null if the figures cannot be had.
 * @param {string} path
 * @param {number[]} pauses
 * @returns {Promise<Ending | null>}
 */
async function fetchEnding(path, [pause, ...later]) {
  try {
    return await get(path);
  } catch (refusal) {
    if (!pause || !(/** @type {Refusal} */ (refusal).passing)) return null;
    await new Promise((resume) => setTimeout(resume, pause));
    return fetchEnding(path, later);
  }
}

/**
 * The row always has three places. The third goes to what was earned, or else to the mode's first figure, or else
 * to the number of guesses. Any other figure joins the remarks under the row, which otherwise explain it.
 * @param {Board} board
 * @param {Ending} ending
 * @param {Figure | null} earned
 */
function drawEnding({ root, store }, { figures, lines, best }, earned) {
  const named = new Map(figures.map((figure) => [figure.name, figure]));
  for (const name of ["skill", "luck"]) {
    all(part(root, name), "dd")[0].textContent = named.get(name)?.value ?? "–";
    named.delete(name);
  }
  const others = [...named.values()];
  const own = store.game.guesses.filter(({ seat }) => seat === store.seat);
  if (!earned) draw(part(root, "worth"), others.shift() ?? { label: _("Your guesses"), value: number(own.length) });
  const remarks = [...others.map(inWords), ...lines].join(" · ");
  const key = named.size < figures.length ? _("Skill rates your guesses, and Luck the scores that they got.") : "";
  part(root, "remarks").textContent = remarks || key;
  part(root, "remarks").classList.toggle("best", best);
}

/**
 * @param {HTMLElement} place
 * @param {Figure} figure
 */
function draw(place, { label, value, trend }) {
  place.className = trend ?? "";
  place.replaceChildren(element("dt", {}, label), element("dd", { translate: "no" }, value));
}

/** @param {Figure} figure */
const inWords = ({ label, value }) => `${label}: ${value}`;
