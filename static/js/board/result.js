// The ending: the lid opens, and a card with the verdict takes the keys' place.

import { element, ignoreTaps, setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all, part, parts } from "../lib/parts.js";
import { pegs } from "./pieces.js";
import { codeName } from "./words.js";

const ENDINGS = /** @type {const} */ (["won", "lost", "drawn", "watched"]);
const CONFETTI = 36;

/**
 * Tells what an outcome is to this viewer.
 * @param {Outcome} outcome
 * @param {Store} store
 * @returns {(typeof ENDINGS)[number]}
 */
export function endingOf({ winner }, { game, seat }) {
  if (winner === null) return game.players.length > 1 ? "drawn" : "lost";
  if (seat === null) return "watched";
  return winner === seat ? "won" : "lost";
}

/** @param {Board} board */
export function setUpResult({ root, store, wording }) {
  const card = part(root, "result");
  store.watch(({ id, rules, guesses, outcome }, previous) => {
    const ending = outcome && endingOf(outcome, store);
    const cause = outcome ? wording.cause(outcome, store) : "";
    root.classList.toggle("over", outcome !== null);
    for (const each of ENDINGS) card.classList.toggle(each, each === ending);
    setText(part(root, "verdict-words"), outcome ? wording.verdict(outcome, store) : "");
    setText(part(root, "cause"), cause);
    part(root, "review", HTMLAnchorElement).href = `/games/${id}/review/`;
    part(root, "review").hidden = !guesses.length;
    if (previous?.outcome) return;
    for (const lid of parts(root, "answer")) {
      const answer = outcome && answerFor(outcome, Number(lid.dataset.seat));
      lid.replaceChildren(answer ? answerPegs(rules, answer) : "");
    }
    root.classList.toggle("just-ended", Boolean(outcome && previous));
    if (!outcome || !previous) return;
    ignoreTaps(card); // a finger may be on its way to a key
    root.querySelector("dialog")?.close(); // an open one would keep the focus
    part(root, "verdict").focus({ preventScroll: true });
    const code = codeName(rules, answerFor(outcome, store.seat ?? 0));
    speak([cause, code && _("The answer is %(code)s.", { code })].join(" "));
    if (ending === "won") throwConfetti(root);
  });
}

/**
 * Returns the code that a seat had to find, which is empty if its opponent never set one.
 * @param {Outcome} outcome
 * @param {number} seat
 */
const answerFor = ({ answer, secrets }, seat) => (secrets ? (secrets[1 - seat] ?? "") : answer);

/**
 * Each peg knows how far along the row it is, so that they turn over one after another.
 * @param {Rules} rules
 * @param {string} answer
 */
function answerPegs(rules, answer) {
  const row = pegs(rules, answer);
  for (const [at, peg] of all(row, ".peg").entries()) peg.style.setProperty("--along", String(at / answer.length));
  return row;
}

/** @param {HTMLElement} root */
function throwConfetti(root) {
  const pieces = Array.from({ length: CONFETTI }, (_unused, index) => {
    const piece = element("i", { "data-symbol": (index % 6) + 1 });
    piece.style.setProperty("--x", `${Math.random() * 440 - 190}px`);
    piece.style.setProperty("--y", `${Math.random() * 340}px`);
    return piece;
  });
  root.querySelector(".confetti")?.remove();
  root.append(element("div", { class: "confetti colors" }, ...pieces));
}
