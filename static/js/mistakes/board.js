// A position to try again. A submitted row is judged and not scored, and the comparison takes the keys' place.

import { Board } from "../board.js";
import { get, post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { part, parts } from "../lib/parts.js";

const root = part(document, "board");
const board = new Board(root, {
  status: ({ game }) => [_("Guess %(number)s", { number: game.guesses.length + 1 }), ""],
});
const feedback = part(root, "feedback");
const onward = part(feedback, "onward");
let { position } = root.dataset;
/** @type {string | undefined} The guess that the comparison shows. */
let offered;
let busy = false;

board.link.refresh = () => {}; // the position never changes, and its game holds the answer
board.instead = (/** @type {string} */ code) => send(() => answer({ code }));
board.draft.watch(() => {
  root.classList.remove("judged"); // typing begins another try
  offered = undefined;
});

for (const button of parts(root, "reveal")) {
  button.addEventListener("click", () => send(() => answer({ code: offered, reveal: true })));
}
part(feedback, "again").addEventListener("click", () => {
  board.draft.clear();
  board.focusEntry();
});
if (onward instanceof HTMLButtonElement) onward.addEventListener("click", () => send(next));
feedback.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === feedback) event.preventDefault(); // a second press of Submit's key
});

/**
 * Runs one request at a time, and says why if it is refused.
 * @param {() => Promise<void>} request
 */
async function send(request) {
  if (busy) return;
  busy = true;
  root.classList.add("asking");
  board.message.hush();
  await board.attempt(request);
  root.classList.remove("asking");
  busy = false;
}

/** @param {{code?: string, reveal?: boolean}} body */
async function answer(body) {
  const { well, best, due, html } = await post(`/api/mistakes/${position}/`, body);
  board.focusEntry(); // closes the notes
  board.draft.clear();
  offered = body.code;
  part(feedback, "comparison").innerHTML = html;
  part(feedback, "reveal").hidden = Boolean(best);
  part(feedback, "again").classList.toggle("primary", !best);
  onward.classList.toggle("primary", Boolean(best));
  feedback.classList.toggle("well", well);
  showDue(due);
  root.classList.add("judged");
  feedback.focus({ preventScroll: true });
}

/** Puts the next position on this board. One that needs other keys, and the end of the list, need a new page. */
async function next() {
  const { position: found, due } = await get("/api/mistakes/");
  const { symbols, length } = board.store.game.rules;
  if (found?.board.rules.symbols !== symbols || found.board.rules.length !== length) return location.reload();
  position = `${found.game}/${found.seat}/${found.number}`;
  part(root, "task").innerHTML = found.html;
  board.load(found.board);
  board.focusEntry();
  showDue(due);
}

/** @param {number} count */
function showDue(count) {
  for (const each of parts(document, "due")) each.textContent = String(count);
}
