import { _ } from "./i18n.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Children that are strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/**
 * Marks a name or a figure in a sentence with invisible isolates, so that a browser's translation leaves it alone.
 * @param {string} text
 */
export const verbatim = (text) => `\u2068${text}\u2069`;

/**
 * Returns a sentence as children, with a span for each verbatim part.
 * @param {string} text
 */
export const sentence = (text) =>
  text.split(/[\u2068\u2069]/).map((piece, at) => (at % 2 ? element("span", { translate: "no" }, piece) : piece));

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * Writes text only if it is not what was written last, which leaves a browser's translation of it in place.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (written.get(target) !== text) target.replaceChildren(...(text ? sentence(text) : []));
  written.set(target, text);
}

/**
 * Lets taps fall through an element for half a second.
 * @param {Element} target
 */
export function ignoreTaps(target) {
  target.style.pointerEvents = "none";
  setTimeout(() => target.style.removeProperty("pointer-events"), 500);
}

/**
 * @param {string} message
 * @param {Node[]} more
 * @returns {HTMLDialogElement}
 */
export function showDialog(message, ...more) {
  const close = element("button", { class: "button" }, _("Close"));
  const form = element("form", { class: "stack", method: "dialog" }, element("p", {}, message), ...more, close);
  const dialog = element("dialog", { class: "card", "aria-label": message, close: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Tells a screen reader. Each call is a node of its own, so that saying the same twice is heard twice. */
export function speak(text) {
  const log = $("#spoken");
  log.append(element("p", {}, ...sentence(text)));
  if (log.children.length > 6) log.firstChild.remove();
}

export function onShown(listener) {
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/** Makes a grid of buttons one Tab stop, with the arrow keys to move inside it. */
export function rove(container, selector, columns) {
  container.addEventListener("focusin", ({ target }) => {
    if (!target.matches(selector)) return;
    for (const button of $$(selector, container)) button.tabIndex = button === target ? 0 : -1;
  });
  container.addEventListener("keydown", (event) => {
    const across = columns > 1 ? { ArrowLeft: -1, ArrowRight: 1 } : {};
    const step = { ArrowUp: -columns, ArrowDown: columns, ...across }[event.key];
    if (!step || !event.target.matches(selector)) return;
    event.preventDefault();
    const buttons = $$(selector, container);
    buttons[buttons.indexOf(event.target) + step]?.focus();
  });
}
