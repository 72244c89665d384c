// Submitting a guess. It stays in the row until a snapshot shows it on the board.

import { $ } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import * as draft from "./draft.js";
import { refresh, sendGuess } from "./link.js";
import { complain, hush, isTelling, tell } from "./message.js";
import { game, isMatch, isMyTurn, seat, watchGame } from "./state.js";

const LONGEST_PAUSE = 5000;
const DOUBLE_PRESS = 500;
const KEPT = _("Your guess is kept, and will be sent again.");

let inFlight = false;
let sentAt = -Infinity;
let retry;
/** Submit was pressed for this code while the previous guess, or the CPU's pause, was still under way. */
let queued = null;

export function setUpSending() {
  $("#submit").addEventListener("click", submit);
  watchGame(({ guesses, outcome }, previous) => {
    const landed = draft.sent && guesses[draft.sent.turn];
    if (landed && landed.code === draft.sent.code && landed.seat === seat) acknowledge();
    if (outcome || (previous && guesses.length > previous.guesses.length && isMyTurn())) hush();
    $("#submit").setAttribute("aria-disabled", isMatch && !isMyTurn());
    sendQueued();
  });
  // A reload interrupted the sending, and the guess has not landed.
  if (draft.sent?.turn === game.guesses.length && draft.sent.code === draft.code()) deliver(draft.sent, 1);
}

export function submit() {
  if (game.outcome || draft.spent) return;
  const code = draft.code();
  if (!draft.isComplete()) {
    if (performance.now() - sentAt > DOUBLE_PRESS) complain(whatIsMissing(code));
  } else if (isMatch && !isMyTurn()) {
    tell(_("It is not your turn yet. Your guess will stay here until it is."));
  } else if (inFlight || !isMyTurn()) {
    queued = code;
  } else if (!warnOfRepeat(code)) {
    hush();
    sentAt = performance.now();
    draft.setSent({ code, turn: game.guesses.length });
    deliver(draft.sent, 0);
  }
}

function whatIsMissing(code) {
  const missing = game.rules.length - code.length;
  return ngettext("Fill %(count)s more place first.", "Fill %(count)s more places first.", missing);
}

/** Submitting again overrules the warning only while it is still on the screen. */
function warnOfRepeat(code) {
  const row = game.guesses.findIndex((guess) => guess.code === code);
  const warning = _("That is the same as guess %(number)s. Submit again to send it anyway.", { number: row + 1 });
  if (row < 0 || isTelling(warning)) return false;
  tell(warning);
  return true;
}

async function deliver(guess, failures) {
  clearTimeout(retry);
  inFlight = true;
  try {
    await sendGuess(guess);
  } catch (refusal) {
    if (draft.sent === guess) giveBack(guess, refusal, failures);
  }
  inFlight = false;
  sendQueued();
}

function giveBack(guess, refusal, failures) {
  if (!failures || queued === guess.code) queued = null; // after a failure, another code is meant in its place
  if (!failures) draft.fill(guess.code);
  if (!refusal.passing) {
    draft.setSent(null);
    complain(refusal.message);
    return refresh();
  }
  complain(`${refusal.message} ${KEPT}`);
  // If the player changes the row meanwhile, they no longer mean this guess.
  const again = () => draft.sent === guess && draft.code() === guess.code && deliver(guess, failures + 1);
  retry = setTimeout(again, Math.min(LONGEST_PAUSE, 1000 * 2 ** failures));
}

function acknowledge() {
  const stillShown = draft.spent || draft.code() === draft.sent.code;
  draft.setSent(null);
  if (stillShown) draft.clear();
  hush();
}

function sendQueued() {
  if (queued === null || inFlight || !isMyTurn()) return;
  const wanted = queued === draft.code();
  queued = null;
  if (wanted) submit();
}
