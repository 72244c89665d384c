// What a match has beside the board: who is there, phrases, sound and the rematch.

import { $, $$, element, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { setSound, soundIsOn } from "../lib/sound.js";
import { socket } from "./link.js";
import { complain } from "./message.js";
import { setUpRematch } from "./rematch.js";
import { game, isPlaying, seat, watchGame } from "./state.js";
import { playerName } from "./words.js";

const PHRASES = {
  hello: _("Hello!"),
  good_luck: _("Good luck"),
  nice: _("Nice one!"),
  close: _("So close!"),
  good_game: _("Good game"),
  thanks: _("Thank you"),
};
const BUBBLE_TIME = 4000;

let table = null;
let rematchStatus = "";

export function setUpTable() {
  socket.on("table", (frame) => {
    const previous = table;
    table = frame;
    draw();
    if (previous && isPlaying) speakOfOpponent(previous);
  });
  setUpRematch(socket, seat, (text) => {
    rematchStatus = text;
    draw();
  });
  socket.on("phrase", showPhrase);
  watchGame(draw);
  if (isPlaying) setUpButtons();
}

function setUpButtons() {
  const showPhrases = (shown) => {
    $("#phrases").hidden = !shown;
    $("#say").setAttribute("aria-expanded", shown);
  };
  $("#say").addEventListener("click", () => showPhrases($("#phrases").hidden));
  document.addEventListener("click", ({ target }) => target.closest("#say") || showPhrases(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showPhrases(false));
  for (const [phrase, text] of Object.entries(PHRASES)) {
    const click = ({ detail: byPointer }) => {
      if (!socket.send({ type: "phrase", phrase })) complain(_("The site cannot be reached. Check your connection."));
      if (!byPointer) $("#say").focus();
    };
    $("#phrases").append(element("button", { class: "button small", click }, text));
  }

  $("#sound").setAttribute("aria-pressed", soundIsOn());
  $("#sound").addEventListener("click", () => {
    setSound(!soundIsOn());
    $("#sound").setAttribute("aria-pressed", soundIsOn());
  });
}

function draw() {
  if (!table) return;
  for (const card of $$(".seat")) {
    const index = Number(card.dataset.seat);
    const state = $(".state", card);
    state.textContent = index === seat ? "" : `${presence(index)} · `;
    state.classList.toggle("away", !table.online[index] && !game.outcome);
  }
  if (game.outcome) $("#status").textContent = rematchStatus;
}

const presence = (index) => (table.online[index] ? _("online") : _("offline"));

function speakOfOpponent(previous) {
  const other = 1 - seat;
  if (table.online[other] !== previous.online[other]) speak(`${playerName(other)}: ${presence(other)}`);
}

function showPhrase({ seat: from, phrase }) {
  if (!PHRASES[phrase]) return;
  const card = $(`.seat[data-seat="${from}"]`);
  const bubble = element("span", { class: "bubble" }, PHRASES[phrase]);
  $(".bubble", card)?.remove();
  card.append(bubble);
  speak(`${playerName(from)}: ${PHRASES[phrase]}`);
  setTimeout(() => bubble.remove(), BUBBLE_TIME);
}
