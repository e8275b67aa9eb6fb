// Keeps the focus near by when a patch takes away the control that had it.

import { on, one } from "../shared/dom.js";

/** @type {HTMLElement | undefined} */
let focused;
let inActions = false;

on("focusin", "body *", (element) => {
  focused = element;
  inActions = Boolean(element.closest("#actions, #steps"));
});

/** Call it after every patch, once the game's script has had its chance to place the focus. */
export function keepFocus() {
  const { activeElement, body } = document;
  if (!focused || (activeElement !== body && activeElement !== focused) || focused.getClientRects().length > 0) return;
  // It goes to no button, or a key that is pressed twice would answer an offer.
  const place = one(inActions ? "#doings" : "#board");
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
}
