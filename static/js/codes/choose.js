// The form that sets a code. The keys fill its hidden field, and the server checks the code again.

import { digitOf } from "../board/keyboard.js";
import { symbolName } from "../board/words.js";
import { speak } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { all, cameFrom, part } from "../lib/parts.js";
import { Choice } from "./choice.js";

const form = part(document, "chooser", HTMLFormElement);
const [field, inDigits, repeats] = ["code", "in-digits", "repeats"].map((name) => part(form, name, HTMLInputElement));
const length = part(form, "length", HTMLSelectElement);
const [slots, keys, message] = [all(form, ".slot"), all(form, ".key"), part(form, "message")];

let choice = new Choice(chosenRules(), field.value);
draw();

for (const [at, slot] of slots.entries()) slot.addEventListener("click", () => edit(() => (choice.cursor = at)));
for (const key of keys) key.addEventListener("click", () => place(key.dataset.symbol ?? ""));
part(form, "delete").addEventListener("click", () => edit(() => choice.deleteOne()));
part(form, "shuffle").addEventListener("click", () => edit(() => (choice = Choice.random(choice.rules))));

form.addEventListener("change", (event) => {
  if (cameFrom(event, "#nickname")) return;
  const rules = chosenRules();
  edit(() => (choice = new Choice(rules, rules.symbols === choice.rules.symbols ? choice.slots : [])));
});

// A click leaves no focus on a key, or the Enter meant to make the link would press it again.
form.addEventListener("mousedown", (event) => {
  if (!cameFrom(event, '[type="button"]')) return;
  event.preventDefault();
  form.focus({ preventScroll: true });
});

form.addEventListener("submit", (event) => {
  const empty = choice.slots.filter((symbol) => !symbol).length;
  if (!empty) return;
  event.preventDefault();
  complain(ngettext("Fill %(count)s more place first.", "Fill %(count)s more places first.", empty));
});

document.addEventListener("keydown", (event) => {
  if (isElsewhere(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const digit = digitOf(event);
  if (digit) place(digit);
  else if (event.key === "Backspace") edit(() => choice.deleteOne());
  else if (event.key === "Enter" && !cameFrom(event, "a, button, input")) all(form, ".primary")[0].click();
  else return;
  event.preventDefault();
});

document.addEventListener("paste", (event) => {
  const digits = event.clipboardData?.getData("text").normalize("NFKC").match(/\d/g);
  if (isElsewhere(event) || !digits) return;
  choice = new Choice(choice.rules, []);
  digits.every(place);
});

/** @param {Event} event */
function isElsewhere(event) {
  return cameFrom(event, "#nickname, select, header, footer, dialog");
}

function chosenRules() {
  if (inDigits.checked) return { symbols: "0123456789", length: Number(length.value), repeats: false };
  return { symbols: "123456", length: 4, repeats: repeats.checked };
}

/**
 * Places a symbol, or says why not. Tells whether it did.
 * @param {string} symbol
 */
function place(symbol) {
  const { symbols } = choice.rules;
  if (!symbols.includes(symbol)) {
    const values = { symbol, first: symbols[0], last: symbols.at(-1) };
    complain(_("“%(symbol)s” is not in this game. Use %(first)s to %(last)s.", values));
  } else if (choice.place(symbol)) {
    edit();
    return true;
  } else if (choice.cursor < 0) {
    complain(_("The row is full. Choose a place to change it, or submit."));
  } else {
    complain(_("%(symbol)s is in your code already.", { symbol: nameOf(symbol) }));
  }
  return false;
}

/** @param {string} text */
function complain(text) {
  message.textContent = text;
  message.scrollIntoView({ block: "nearest" });
}

/**
 * Makes a change, if one is given, and shows and speaks the row.
 * @param {() => unknown} [change]
 */
function edit(change = () => {}) {
  change();
  message.textContent = "";
  draw();
  speak(choice.slots.map(nameOf).join(", "));
}

/** @param {string} symbol */
function nameOf(symbol) {
  return symbol ? symbolName({ ...choice.rules, limit: 0 }, symbol) : _("empty");
}

function draw() {
  field.value = choice.slots.join("");
  form.classList.toggle("in-digits", inDigits.checked);
  part(form, "slots").className = inDigits.checked ? "pegs digits" : "pegs colors";
  for (const [at, slot] of slots.entries()) {
    const symbol = choice.slots[at] ?? "";
    slot.hidden = at >= choice.slots.length;
    slot.textContent = slot.dataset.symbol = symbol;
    slot.setAttribute("aria-label", _("Place %(number)s: %(symbol)s", { number: at + 1, symbol: nameOf(symbol) }));
    if (at === choice.cursor) slot.setAttribute("aria-current", "true");
    else slot.removeAttribute("aria-current");
  }
  for (const key of keys) key.classList.toggle("used", choice.isUsed(key.dataset.symbol ?? ""));
}
