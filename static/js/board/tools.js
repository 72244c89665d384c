// The controls that only some modes have: hints, giving up, the repeats switch and the first-visit note.

import { post } from "../lib/api.js";
import { $, element } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { setCookie } from "../lib/storage.js";
import * as draft from "./draft.js";
import { apiPath, refresh } from "./link.js";
import { complain, hush, tell } from "./message.js";
import { showNotes } from "./notes.js";
import { pegs } from "./pieces.js";
import { game, receive, switchTo, watchGame } from "./state.js";

export function setUpTools() {
  $("#hint")?.addEventListener("click", () => attempt(hint));
  $("#resign").addEventListener("click", () => $("#confirm").showModal());
  $("#confirm-resign").addEventListener("click", () => end("resign/"));
  $("#abort")?.addEventListener("click", () => end("abort/"));
  if ($("#repeats")) setUpRepeats($("#repeats"));
  if ($("#intro")) setUpIntro($("#intro"));
}

async function attempt(action) {
  try {
    await action();
  } catch (refusal) {
    complain(refusal.message);
    refresh();
  }
}

const end = (action) => attempt(async () => receive(await post(apiPath(action))));

async function hint() {
  const advice = await post(apiPath("hint/"));
  receive(advice.game);
  const use = () => {
    draft.fill(advice.code);
    showNotes(false);
    hush();
    $("#slots").focus();
  };
  tell(
    ngettext("%(count)s answer remains. Try this:", "%(count)s answers remain. Try this:", advice.remaining),
    element(
      "span",
      { class: "row apart pegs-small" },
      pegs(advice.code),
      element("button", { id: "use-hint", class: "button small", click: use }, _("Use it")),
    ),
  );
}

/** An answer never changes, so flipping the switch deals a new game onto the same board. */
function setUpRepeats(toggle) {
  const draw = () => {
    toggle.checked = game.rules.repeats;
    toggle.disabled = Boolean(game.guesses.length || game.outcome);
  };
  toggle.addEventListener("change", async () => {
    const repeats = toggle.checked;
    $("#entry").inert = true; // a guess made now would go to the game that is being replaced
    await attempt(async () => {
      const fresh = await post("/api/games/", { mode: "solo", repeats });
      if (game.guesses.length || draft.sent) return;
      setCookie("repeats", repeats ? "on" : "off");
      switchTo(fresh);
      hush();
    });
    $("#entry").inert = false;
    draw();
  });
  watchGame(draw);
}

function setUpIntro(intro) {
  const dismiss = () => {
    setCookie(intro.dataset.cookie, "seen");
    intro.remove();
  };
  $("button", intro).addEventListener("click", () => {
    dismiss();
    $("#slots").focus();
  });
  // By the third row the history needs the room.
  watchGame(({ guesses, outcome }, previous) => previous && (outcome || guesses.length >= 3) && dismiss());
}
