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

/** Tells a screen reader. Each call is a node of its own, so that saying the same twice is heard twice. */
export function speak(text) {
  const log = $("#spoken");
  log.append(element("p", {}, text));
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
