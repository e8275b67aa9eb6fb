// Shows that the reader is wanted elsewhere, and follows a call that needs no answer.

import { buzz, sound } from "./attention.js";
import { one } from "./dom.js";
import { patch } from "./morph.js";

/** @param {string} html */
export function showCall(html) {
  const call = one("#call");
  const before = call.textContent;
  patch(html);
  const link = call.querySelector("a");
  call.hidden = link?.pathname === location.pathname;
  if (!link || call.hidden) return;
  if (call.textContent !== before) {
    sound("notify");
    buzz();
  }
  // Someone in the middle of a match is told, and not dragged away.
  const playing = document.querySelector('[data-phase="playing"] #typed-move');
  if ("follow" in link.dataset && !playing) location.assign(link.href);
}
