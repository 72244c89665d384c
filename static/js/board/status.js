// Whose turn it is: in words, on the seats, in the tab's title, by sound, and on the clock.

import { minutesAndSeconds, now } from "../lib/clock.js";
import { $, $$, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { chime } from "../lib/sound.js";
import { game, isDuel, isMatch, isMyTurn, isPlaying, watchGame } from "./state.js";
import { playerName } from "./words.js";

const LOW_TIME = 10000;
const title = document.title;

export function setUpStatus() {
  watchGame(draw);
  if (isMatch) setInterval(drawClocks, 200);
}

function draw(current, previous) {
  const [status, detail] = current.outcome ? ["", ""] : describe();
  $("#status").textContent = status;
  $("#progress").textContent = detail;
  for (const card of $$(".seat")) card.classList.toggle("to-move", Number(card.dataset.seat) === current.to_move);
  if (!isDuel) return;
  document.title = status ? `${isMyTurn() ? "● " : ""}${status} · ${title}` : title;
  if (previous?.to_move !== current.to_move || previous?.guesses.length !== current.guesses.length) {
    if (status) speak(status);
    if (isMatch && isMyTurn()) chime();
  }
  if (isMatch) drawClocks();
}

function describe() {
  const values = { number: game.guesses.length + 1, limit: game.rules.limit, name: playerName(game.to_move) };
  const progress = game.rules.limit > 20 ? _("Guess %(number)s", values) : _("Guess %(number)s of %(limit)s", values);
  if (!isDuel) return [progress, game.hinted ? _("With hints") : ""];
  if (isMyTurn()) return [_("Your turn"), progress];
  if (game.players[game.to_move].kind === "cpu") return [_("CPU is thinking…"), progress];
  return [isPlaying ? _("Opponent’s turn") : _("%(name)s to guess", values), progress];
}

function drawClocks() {
  $("#waiting-note").hidden = Boolean(game.deadline || game.outcome);
  for (const card of $$(".seat")) {
    const clock = $(".clock", card);
    const running = game.deadline && card.classList.contains("to-move");
    const left = running ? Math.min(Date.parse(game.deadline) - now(), game.turn_seconds * 1000) : Infinity;
    const low = left <= LOW_TIME;
    if (low && !clock.classList.contains("low") && isMyTurn()) {
      speak(_("10 seconds left"));
      chime();
    }
    clock.classList.toggle("low", low);
    clock.textContent = running ? minutesAndSeconds(left) : "";
  }
}
