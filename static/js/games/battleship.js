// Battleship needs a script only while a fleet is being placed.

import { openEditor } from "./battleship/editor.js";

/** @type {import("../table.js").Mount} */
export function mount(table) {
  const yard = document.getElementById("shipyard");
  if (!yard) return;
  const editing = new AbortController();
  table.signal.addEventListener("abort", () => editing.abort());
  openEditor(table, yard, editing.signal);

  return () => {
    if (yard.isConnected || editing.signal.aborted) return;
    editing.abort();
    table.draft.save(null);
    const square = table.board.querySelector('[role="gridcell"]');
    if (document.activeElement === document.body && square instanceof HTMLElement) {
      square.tabIndex = 0;
      square.focus({ preventScroll: true });
    }
  };
}
