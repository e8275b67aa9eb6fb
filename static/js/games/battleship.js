// Battleship has an editor for the fleet, and a guard against wasted shots.

import { openEditor } from "./battleship/editor.js";
import { holdBackShadedShots } from "./battleship/shaded.js";

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  /** @type {HTMLElement | null} */
  let editor = null;
  let editing = new AbortController();
  api.signal.addEventListener("abort", () => editing.abort());
  holdBackShadedShots(api);

  return () => {
    const drawn = document.getElementById("shipyard");
    if (drawn === editor) return;
    editor = drawn;
    editing.abort();
    editing = new AbortController();
    if (editor) openEditor(api, editor, editing.signal);
    // The editor also goes during a look at an earlier position, and then comes back.
    if (editor || api.state().past) return;
    api.draft.save(null);
    const square = api.board.querySelector('[role="gridcell"]');
    if (document.activeElement === document.body && square instanceof HTMLElement) {
      square.tabIndex = 0;
      square.focus({ preventScroll: true });
    }
  };
}
