// Holds back a shot at shaded water. The rules allow it, but it can only waste a turn.

import { messagesOf } from "../../play/notices.js";
import { all, one } from "../../shared/dom.js";

/** @param {import("../../play/board-api.js").BoardApi} api */
export function holdBackShadedShots(api) {
  /** @type {(event: Event, square: string | undefined) => void} */
  function holdBack(event, square = "") {
    const shaded = all('[data-move][data-state="clear"]', api.board).some((cell) => cell.dataset.move === square);
    if (!shaded || !api.state().acting) return;
    event.preventDefault();
    event.stopPropagation();
    api.notice(messagesOf(one("#shot-words"))("shaded", { square }), [square]);
  }

  /** @param {Event} event */
  const click = (event) => holdBack(event, /** @type {HTMLElement} */ (event.target).dataset.move);

  /** @param {Event} event */
  function submit(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.id === "typed-move") holdBack(event, String(new FormData(form).get("move")).trim().toLowerCase());
  }

  // Capturing puts these before the page's own listeners, which would play the move.
  const first = { capture: true, signal: api.signal };
  api.board.addEventListener("click", click, first);
  document.addEventListener("submit", submit, first);
}
