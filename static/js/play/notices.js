// What the page says: refusals above the board, and each event once to a screen reader.

import { all, one } from "../shared/dom.js";

let noticeTimer = 0;

/**
 * Shows a refusal in place of the status line, and points at its cause.
 * @param {string} text empty to bring the status line back
 * @param {string[]} [places] values of data-at
 */
export function notice(text, places = []) {
  clearTimeout(noticeTimer);
  one("#notice").textContent = text;
  delete one("#notice").dataset.uiAdvice;
  for (const element of all("[data-ui-blamed]")) delete element.dataset.uiBlamed;
  if (!text) return;
  for (const element of all("#board [data-at]")) {
    if (places.includes(String(element.dataset.at))) blame(element);
  }
  announce(text);
  noticeTimer = setTimeout(() => notice(""), 3000 + 50 * text.length);
}

/**
 * Shows a notice that is a hint on what to do next, and not a refusal.
 * @param {string} text
 */
export function advise(text) {
  notice(text);
  one("#notice").dataset.uiAdvice = "";
}

/** @param {HTMLElement} element */
export function blame(element) {
  delete element.dataset.uiBlamed;
  element.getBoundingClientRect(); // so that the shake starts again
  element.dataset.uiBlamed = "";
}

/**
 * Each announcement is a new node, so that the same words twice are heard twice.
 * @param {string} text
 */
export function announce(text) {
  const announcer = one("#announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > 5) announcer.firstElementChild?.remove();
}

/**
 * Returns the messages that an element has in data-words, by name and with their braces filled in.
 * @param {HTMLElement} element
 * @returns {(name: string, args?: Record<string, unknown>) => string}
 */
export function messagesOf(element) {
  const words = JSON.parse(String(element.dataset.words));
  return (name, args = {}) => String(words[name]).replace(/\{(\w+)\}/g, (_, key) => String(args[key]));
}
