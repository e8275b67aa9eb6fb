// Battleship needs a script only while a fleet is being placed.

import { openEditor } from "./battleship/editor.js";

/** @type {import("../table.js").Mount} */
export function mount(table) {
  /** @type {HTMLElement | null} */
  let yard = null;
  let editing = new AbortController();
  table.signal.addEventListener("abort", () => editing.abort());

  return () => {
    const drawn = document.getElementById("shipyard");
    if (drawn === yard) return;
    yard = drawn;
    editing.abort();
    editing = new AbortController();
    if (yard) openEditor(table, yard, editing.signal);
    // The editor also goes during a look at an earlier position, and then comes back.
    if (yard || table.state().past) return;
    table.draft.save(null);
    const square = table.board.querySelector('[role="gridcell"]');
    if (document.activeElement === document.body && square instanceof HTMLElement) {
      square.tabIndex = 0;
      square.focus({ preventScroll: true });
    }
  };
}
