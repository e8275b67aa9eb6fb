// Aim, then confirm: on a board of small squares a touch only aims, and a second one plays.

import { all, on, one } from "../shared/dom.js";
import { preferences } from "../shared/storage.js";

/** Below this size in pixels a finger is likely to land on the wrong square. */
const fingerSize = 26;
let touched = false;

addEventListener("pointerdown", (event) => {
  touched = event.pointerType !== "mouse";
});
addEventListener("keydown", () => {
  touched = false;
});

on("click", "#aim button", () => one("[data-ui-aimed]").click());

/**
 * Takes a click on something that plays a move, and reports whether it only aimed.
 * @param {HTMLElement} square
 */
export function aims(square) {
  const confirmed = "uiAimed" in square.dataset;
  dropAim();
  const preference = preferences.load("confirm") ?? "auto";
  const wanted = preference === "on" || (preference === "auto" && square.offsetWidth < fingerSize);
  if (confirmed || !touched || !wanted || !square.closest("[data-acting] [data-fine]")) return false;
  square.dataset.uiAimed = "";
  const button = one("#aim button");
  button.textContent = String(button.dataset.text).replace("%", String(square.dataset.move));
  one("#aim").dataset.uiOpen = "";
  return true;
}

export function dropAim() {
  for (const square of all("[data-ui-aimed]")) delete square.dataset.uiAimed;
  delete one("#aim").dataset.uiOpen;
}
