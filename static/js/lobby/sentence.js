// Builds sentences around a name or a figure that a browser must not translate. Its translator takes a name for a
// word, and starts again whenever a figure in a sentence changes.

import { element } from "../lib/dom.js";

/** Given to `_` in place of a value, it keeps that value's place. */
export const GAP = "%(name)s";

/** @param {string} text */
export const verbatim = (text) => element("span", { translate: "no" }, text);

/**
 * Returns the children of a sentence that has `node` in its gap.
 * @param {string} text
 * @param {Node} node
 */
export const around = (text, node) => text.split(GAP).flatMap((words, index) => (index ? [node, words] : words));
