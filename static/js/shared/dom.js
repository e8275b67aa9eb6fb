// Small helpers over the DOM, which also tell the type checker what they found.

/**
 * Returns the first match of a selector that must have one.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Handles an event on whatever matches a selector, now or after any patch.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => void} handle
 * @param {AbortSignal} [signal]
 */
export function on(type, selector, handle, signal) {
  document.addEventListener(
    type,
    (event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      if (element) handle(/** @type {HTMLElement} */ (element), event);
    },
    signal && { signal },
  );
}

/**
 * Reports whether a key is meant for a field, a dialog or the browser, and not for the board.
 * @param {KeyboardEvent} event
 */
export function isElsewhere(event) {
  const inField = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return Boolean(inField) || shortcut || event.isComposing;
}
