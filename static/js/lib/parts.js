// Finds the elements that a template marks with data-part. Unlike ids, the names may recur on a page.

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export const all = (root, selector) => Array.from(root.querySelectorAll(selector));

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export const parts = (root, name) => all(root, `[data-part="${name}"]`);

/**
 * Returns the first part of this name, and throws if the template has none.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} name
 * @param {new () => T} [kind] The element's class, where the caller needs more than an HTMLElement.
 * @returns {T}
 */
export function part(root, name, kind) {
  const [found] = parts(root, name);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`No fitting element has data-part="${name}".`);
  return /** @type {T} */ (found);
}

/**
 * Tells whether an event began in an element that matches the selector.
 * @param {Event} event
 * @param {string} selector
 */
export const cameFrom = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;
