// What only some modes have: hints, giving up, the repeats switch, the Arena's price and the first-visit note.

import { post } from "../lib/api.js";
import { $, $$, element, onShown } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { setCookie } from "../lib/storage.js";
import { redraw } from "../site/live.js";
import * as draft from "./draft.js";
import { apiPath, refresh } from "./link.js";
import { complain, hush, tell } from "./message.js";
import { showNotes } from "./notes.js";
import { pegs } from "./pieces.js";
import { game, receive, switchTo, watchGame } from "./state.js";

const PRICE_EVERY = 30000;

export function setUpTools() {
  $("#hint")?.addEventListener("click", () => attempt(hint));
  $("#resign").addEventListener("click", () => $("#confirm").showModal());
  $("#confirm-resign").addEventListener("click", () => end("resign/"));
  $("#abort")?.addEventListener("click", () => end("abort/"));
  if ($("#repeats")) setUpRepeats($("#repeats"));
  if ($("#price")) setUpPrice();
  if ($(".intro")) setUpIntro($$(".intro"));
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

/** An event may start, or be ended by staff, in mid-game. */
function setUpPrice() {
  const check = () => game.outcome || document.hidden || redraw();
  watchGame((current, previous) => previous && check());
  onShown(check);
  setInterval(check, PRICE_EVERY);
}

/** There is one under the history for phones, and one beside it for wide screens. */
function setUpIntro(intros) {
  const dismiss = () => {
    setCookie(intros[0].dataset.cookie, "seen");
    for (const intro of intros) intro.remove();
  };
  for (const intro of intros) {
    $("button", intro).addEventListener("click", () => {
      dismiss();
      $("#slots").focus();
    });
  }
  // It gives way as soon as it would push a guess out of sight.
  watchGame(({ outcome }, previous) => previous && (outcome || $("#history").scrollTop > 0) && dismiss());
}
