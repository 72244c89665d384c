// A control that appears under a finger ignores taps for a moment: they were meant for what was there before.

import { ignoreTaps } from "../lib/dom.js";
import { all } from "../lib/parts.js";
import { recall, remember } from "../lib/storage.js";

const CONTROL = "a, button, summary, label";
/** How far a second tap may stray, in pixels. */
const REACH = 16;
/** How long a finger is taken to hover where it tapped. A reply may be slow. */
const HOVER = 10000;

/** @type {{x: number, y: number, at: number} | null} The last tap, which may have been on the page before. */
let finger = recall("tap");
/** @type {Set<Node>} The controls around it that the player has had time to see. */
let seen = new Set();

/** @param {number} reach */
function underFinger(reach) {
  if (!finger || Date.now() - finger.at > HOVER) return [];
  const { x, y } = finger;
  const steps = [-reach, 0, reach];
  return steps.flatMap((dx) =>
    steps.flatMap((dy) => document.elementFromPoint(x + dx, y + dy)?.closest(CONTROL) ?? []),
  );
}

function holdNewcomers() {
  for (const control of underFinger(REACH)) {
    if (!seen.has(control)) ignoreTaps(control);
    seen.add(control);
  }
}

addEventListener(
  "click",
  ({ target, detail, x, y }) => {
    if (!detail || !(target instanceof Element && target.closest(CONTROL))) return; // a key has no detail
    finger = { x, y, at: Date.now() };
    seen = new Set([...underFinger(REACH), ...underFinger(2 * REACH)]);
  },
  true,
);

addEventListener(
  "pointerdown",
  ({ target }) => {
    const pressed = target instanceof Element && target.closest(CONTROL);
    if (pressed) seen.add(pressed); // or a change in mid-press would take the tap away
  },
  true,
);

new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (addedNodes.length && target instanceof Element && target.matches(".button")) seen.delete(target); // relabelled
  }
  holdNewcomers();
  // Buttons that the page adds may also land under a finger that has yet to tap.
  for (const node of changes.flatMap(({ addedNodes }) => Array.from(addedNodes))) {
    if (node instanceof Element) (node.matches(".button") ? [node] : all(node, ".button")).forEach(ignoreTaps);
  }
}).observe(document.body, { subtree: true, childList: true, attributes: true });

addEventListener("scroll", () => {
  finger = null;
});
addEventListener("pagehide", () => remember("tap", finger));
remember("tap", null);
holdNewcomers();
