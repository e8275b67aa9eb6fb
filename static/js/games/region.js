// Region has an editor for the setter, and drafts the guesser's total and rank.

import { openEditor } from "./region/editor.js";
import { mountGuesses } from "./region/guesses.js";

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  const { board, signal } = api;
  const updateGuesses = mountGuesses(api);
  /** @type {Element | null} */
  let editor = null;
  let focused = false;
  document.addEventListener("focusin", () => (focused = board.contains(document.activeElement)), { signal });

  return () => {
    const shown = document.getElementById("region-editor");
    if (shown && shown !== editor) openEditor(api, shown);
    editor = shown;
    updateGuesses();
    if (!focused || document.activeElement !== document.body) return;
    // The control that had the focus has gone.
    const next = board.querySelector(".pick") ?? board.querySelector(".paper");
    /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
  };
}
