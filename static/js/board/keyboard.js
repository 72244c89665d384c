// Typing and pasting. They go to the board that has the focus or, if none has, to the first that is being played.

import { speak } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { all, cameFrom } from "../lib/parts.js";
import { codeName } from "./words.js";

/** Safari reports the Enter that confirms IME text with this code, and not as composing. */
const IME_KEY_CODE = 229;
/** What may stand between digits, as in games/engine/rules.py. */
const SEPARATORS = /[\s\p{Cf}\p{Pd},、.。・·‧/:;_|~−ー─━]/gu;

/**
 * @param {Board} board
 * @param {Entry} entry
 * @param {Sender} sender
 */
export function setUpKeyboard(board, entry, sender) {
  const { root, draft } = board;
  const lastPlace = draft.slots.length - 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    Enter: () => sender.submit(),
    Backspace: () => entry.deleteOne(),
    Delete: () => entry.deleteOne(),
    ArrowLeft: () => entry.choose(draft.cursor < 0 ? lastPlace : Math.max(0, draft.cursor - 1)),
    ArrowRight: () => entry.choose(Math.min(lastPlace, draft.cursor + 1)),
    ArrowUp: () => all(root, '[data-part="history"] button').at(-1)?.focus(),
    l: () => lock(draft),
  };

  document.addEventListener("keydown", (event) => {
    if (!isFor(board, event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const digit = digitOf(event);
    if (!digit && (event.isComposing || event.keyCode === IME_KEY_CODE)) return;
    if (event.key === "Enter" && (event.repeat || cameFrom(event, "a, summary, button:not(.slot)"))) return;
    const key = event.key.replace(/^[Lㅣ]$/, "l"); // a Korean keyboard has ㅣ on that key
    if (key === "l" && !event.composedPath().includes(root)) return; // WCAG 2.1.4: needs the focus
    const action = digit ? () => entry.place(digit) : actions[key];
    if (!action) return;
    event.preventDefault();
    board.focusEntry();
    action();
  });

  document.addEventListener("paste", (event) => {
    if (!isFor(board, event)) return;
    event.preventDefault();
    paste(board, entry, event.clipboardData?.getData("text") ?? "");
  });
}

/**
 * A board that takes an event prevents its default, so no second board takes it too.
 * @param {Board} board
 * @param {Event} event
 */
function isFor({ root, store }, event) {
  if (store.game.outcome || event.defaultPrevented || cameFrom(event, "header, footer, dialog")) return false;
  return cameFrom(event, '[data-part="board"]') ? event.composedPath().includes(root) : root.isConnected;
}

/**
 * Reads the key's position too, for an IME that hides the character and for layouts with digits on Shift.
 * @param {KeyboardEvent} event
 */
export function digitOf({ key, code }) {
  const typed = key.normalize("NFKC");
  if (/^\d$/.test(typed)) return typed;
  if (key === "Process" && /^Numpad\d$/.test(code)) return code.slice(6);
  return code.startsWith("Digit") ? code.slice(5) : null;
}

/**
 * Locks or unlocks the chosen peg or, if that place is empty, the one just before it.
 * @param {Draft} draft
 */
function lock(draft) {
  const { slots, cursor } = draft;
  const at = slots[cursor] ? cursor : (cursor < 0 ? slots.length : cursor) - 1;
  if (!slots[at]) return;
  draft.toggleLock(at);
  const values = { number: at + 1 };
  speak(draft.locks[at] ? _("Place %(number)s locked", values) : _("Place %(number)s unlocked", values));
}

/**
 * @param {Board} board
 * @param {Entry} entry
 * @param {string} text
 */
function paste(board, entry, text) {
  const { rules } = board.store.game;
  const symbols = [...text.normalize("NFKC").replace(SEPARATORS, "")];
  const stranger = symbols.find((symbol) => !rules.symbols.includes(symbol));
  if (stranger) return entry.reject(stranger);
  if (symbols.length !== rules.length) {
    const lengths = { given: symbols.length, length: rules.length };
    return board.message.complain(_("That has a length of %(given)s, and a guess needs %(length)s.", lengths));
  }
  board.focusEntry();
  board.message.hush();
  board.draft.fill(symbols.join(""));
  speak(codeName(rules, board.draft.code));
}
