// Typing and pasting, wherever on the board the focus is.

import { $, speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import * as draft from "./draft.js";
import { choose, deleteOne, place, rejectSymbol } from "./entry.js";
import { focusLatestRow } from "./history.js";
import { complain, hush } from "./message.js";
import { showNotes } from "./notes.js";
import { submit } from "./sending.js";
import { game } from "./state.js";
import { codeName } from "./words.js";

/** Safari reports the Enter that confirms IME text with this code, and not as composing. */
const IME_KEY_CODE = 229;

export function setUpKeyboard() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", onPaste);
}

const isOurs = (event) => !game.outcome && !event.defaultPrevented && !event.target.closest("header, footer, dialog");

function onKey(event) {
  if (!isOurs(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const digit = digitOf(event);
  if (!digit && (event.isComposing || event.keyCode === IME_KEY_CODE)) return;
  if (event.key === "Enter" && (event.repeat || event.target.closest("a, summary, button:not(.slot)"))) return;
  if (event.key.toLowerCase() === "l" && !event.target.closest("main")) return; // WCAG 2.1.4: a letter needs the focus
  const action = digit ? () => place(digit) : ACTIONS[event.key];
  if (!action) return;
  event.preventDefault();
  toEntry();
  action();
}

/** By the key's position too, for an IME that hides the character and for layouts with digits on Shift. */
function digitOf({ key, code }) {
  const typed = key.normalize("NFKC");
  if (/^\d$/.test(typed)) return typed;
  return code.startsWith("Digit") ? code.slice(5) : null;
}

const lastPlace = () => game.rules.length - 1;

const ACTIONS = {
  Enter: submit,
  Backspace: deleteOne,
  Delete: deleteOne,
  ArrowLeft: () => choose(draft.cursor < 0 ? lastPlace() : Math.max(0, draft.cursor - 1)),
  ArrowRight: () => choose(Math.min(lastPlace(), draft.cursor + 1)),
  ArrowUp: focusLatestRow,
  l: lock,
  L: lock,
};

/** The chosen peg or, if that place is empty, the one just before it. */
function lock() {
  const at = draft.slots[draft.cursor] ? draft.cursor : draft.cursor < 0 ? lastPlace() : draft.cursor - 1;
  if (!draft.slots[at]) return;
  draft.toggleLock(at);
  const values = { number: at + 1 };
  speak(draft.locks[at] ? _("Place %(number)s locked", values) : _("Place %(number)s unlocked", values));
}

function onPaste(event) {
  if (!isOurs(event)) return;
  event.preventDefault();
  const symbols = [...event.clipboardData.getData("text").normalize("NFKC").replace(/[\s,、\p{Cf}]/gu, "")];
  const stranger = symbols.find((symbol) => !game.rules.symbols.includes(symbol));
  if (stranger) return rejectSymbol(stranger);
  if (symbols.length !== game.rules.length) {
    const lengths = { given: symbols.length, length: game.rules.length };
    return complain(_("That has a length of %(given)s, and a guess needs %(length)s.", lengths));
  }
  toEntry();
  hush();
  draft.fill(symbols.join(""));
  speak(codeName(draft.code()));
}

/** So that the next Enter submits, and does not press whichever button had the focus. */
function toEntry() {
  showNotes(false);
  $("#slots").focus({ preventScroll: true });
}
