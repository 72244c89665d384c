// What a match has beside the board: who is there, phrases, sound and the rematch.

import { $, $$, element, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { goToGame } from "../lib/navigation.js";
import { chime, setSound, soundIsOn } from "../lib/sound.js";
import { socket } from "./link.js";
import { complain } from "./message.js";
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

export function setUpTable() {
  socket.on("table", (frame) => {
    const previous = table;
    table = frame;
    draw();
    if (previous) noteChanges(previous);
  });
  socket.on("phrase", showPhrase);
  watchGame(draw);
  if (isPlaying) setUpButtons();
}

function send(frame) {
  if (!socket.send(frame)) complain(_("The site cannot be reached. Check your connection."));
}

function setUpButtons() {
  const wanted = () => !table || table.offers[1 - seat] || !table.offers[seat];
  $("#rematch").addEventListener("click", () => send({ type: "rematch", wanted: wanted() }));
  $("#decline").addEventListener("click", () => send({ type: "rematch", wanted: false }));

  const showPhrases = (shown) => {
    $("#phrases").hidden = !shown;
    $("#say").setAttribute("aria-expanded", shown);
  };
  $("#say").addEventListener("click", () => showPhrases($("#phrases").hidden));
  document.addEventListener("click", ({ target }) => target.closest("#say") || showPhrases(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showPhrases(false));
  for (const [phrase, text] of Object.entries(PHRASES)) {
    const click = ({ detail: byPointer }) => {
      send({ type: "phrase", phrase });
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
  $("#next-match").hidden = !table.rematch;
  $("#next-match").href = `/games/${table.rematch}/`;
  if (!isPlaying) return;
  const [mine, theirs] = [table.offers[seat], table.offers[1 - seat]];
  $("#rematch").hidden = Boolean(table.rematch);
  $("#rematch").textContent = theirs ? _("Accept rematch") : mine ? _("Cancel offer") : _("Rematch");
  $("#rematch").disabled = !mine && !table.online[1 - seat];
  $("#decline").hidden = !theirs || Boolean(table.rematch);
  $("#leave").hidden = !$("#decline").hidden;
  $("#status").textContent = game.outcome ? rematchStatus(mine, theirs) : $("#status").textContent;
}

const presence = (index) => (table.online[index] ? _("online") : _("offline"));

function rematchStatus(mine, theirs) {
  if (table.rematch) return "";
  if (theirs) return _("Your opponent offers a rematch");
  if (!table.online[1 - seat]) return _("Your opponent has left");
  return mine ? _("Rematch offered") : "";
}

function noteChanges(previous) {
  if (table.rematch && !previous.rematch) return goToGame(table.rematch);
  if (!isPlaying) return;
  const other = 1 - seat;
  if (table.online[other] !== previous.online[other]) speak(`${playerName(other)}: ${presence(other)}`);
  if (table.offers[other] && !previous.offers[other]) {
    speak(_("Your opponent offers a rematch"));
    chime();
  }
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
