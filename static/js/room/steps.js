// Stepping through a match: by the buttons, by the list of moves, and by the arrow keys.

import { roomState } from "../play/commands.js";
import { all, isElsewhere, on, one } from "../shared/dom.js";

/**
 * @param {(ply: number, latest: boolean) => void} show asks for the position after a number of moves
 * @returns {() => void} is to be called after every patch
 */
export function enableSteps(show) {
  /** The position asked for last, while it is on its way. Quick steps count on from there. */
  let wanted = -1;
  let marked = -1;

  /** @param {string | undefined} step a button's name, or a number of moves */
  function go(step) {
    const { shown, plies } = roomState();
    const from = wanted < 0 ? shown : wanted;
    const asked = { first: 0, back: from - 1, forward: from + 1, last: plies }[String(step)] ?? Number(step);
    const to = Math.max(0, Math.min(plies, asked));
    if (to === from) return;
    wanted = to;
    show(to, to === plies);
  }

  on("click", "#steps button, [data-look], [data-goto]", ({ dataset }) => {
    showSidePanel(false); // on a phone it covers the position that is asked for
    go(dataset.step ?? dataset.look ?? dataset.goto);
  });
  // A board that uses the arrows itself has taken them by the time they reach the window.
  addEventListener("keydown", (event) => {
    const step = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" }[event.key];
    const onBoard = event.target instanceof Element && event.target.closest("#board");
    if (step && !onBoard && !event.defaultPrevented && !isElsewhere(event)) go(step);
  });

  return () => {
    const { shown, plies } = roomState();
    if (wanted === shown || wanted > plies || shown === plies) wanted = -1;
    for (const move of all("[data-look]")) {
      const current = Number(move.dataset.look) === shown;
      move.setAttribute("aria-current", String(current));
      if (current && marked !== shown) move.scrollIntoView({ block: "nearest" });
    }
    marked = shown;
  };
}

/** @param {boolean} open whether a phone shows the sheet with the moves and the chat */
export function showSidePanel(open) {
  one("#side-panel").toggleAttribute("data-ui-open", open);
  one("#open-side-panel").setAttribute("aria-expanded", String(open));
}

on("click", "#open-side-panel", () => {
  showSidePanel(!("uiOpen" in one("#side-panel").dataset));
  document.querySelector('[data-look][aria-current="true"]')?.scrollIntoView({ block: "nearest" });
});
