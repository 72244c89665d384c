// The ending. It takes the keys' place, so the history and the answer stay in view together.

import { ignoreTaps, setText, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { part } from "../lib/parts.js";
import { pegs } from "./pieces.js";
import { codeName } from "./words.js";

/** @param {Board} board */
export function setUpResult({ root, store, wording }) {
  store.watch(({ id, rules, guesses, outcome }, previous) => {
    root.classList.toggle("over", outcome !== null);
    part(root, "result").classList.toggle("won", store.isPlaying && outcome?.winner === store.seat);
    /** @param {"verdict" | "cause" | "worth"} line */
    const words = (line) => (outcome ? wording[line](outcome, store) : "");
    for (const line of /** @type {const} */ (["verdict", "cause", "worth"])) setText(part(root, line), words(line));
    part(root, "answer").replaceChildren(outcome ? pegs(rules, outcome.answer) : "");
    part(root, "review", HTMLAnchorElement).href = `/games/${id}/review/`;
    part(root, "review").hidden = !guesses.length;
    if (!outcome || !previous || previous.outcome) return;
    ignoreTaps(part(root, "result")); // a finger may be on its way to Submit
    root.querySelector("dialog")?.close(); // an open one would keep the focus
    part(root, "verdict").focus({ preventScroll: true });
    const answer = _("The answer is %(code)s.", { code: codeName(rules, outcome.answer) });
    speak([words("cause"), answer, words("worth")].join(" "));
  });
}
