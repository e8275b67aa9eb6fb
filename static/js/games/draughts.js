// Draughts: turns taps, drags and keys into the player's plan, and keeps the board in step with it.

import { on } from "../shared/dom.js";
import { newPieces } from "./draughts/pieces.js";
import { newPlan } from "./draughts/plan.js";
import { cell, mark, squareAt } from "./draughts/squares.js";

/** How far a press may stray, in pixels, before it is a drag. */
const slack = 5;

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  const { signal } = api;
  const pieces = newPieces();
  const plan = newPlan(api, show);
  /** @type {{down: PointerEvent, square: string, again: boolean, dragging: boolean} | undefined} */
  let press;
  /** Set from a press until its click, so that only keys and screen readers act by clicking. */
  let pressed = false;

  function show() {
    const picture = plan.picture();
    pieces.show(picture, api.state().shown);
    mark(picture);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (press?.down.pointerId !== event.pointerId) return;
    const { square, again, dragging } = press;
    const over = event.type === "pointerup" ? squareAt(event) : "";
    press = undefined;
    pieces.drop();
    if (dragging && over && over !== square) plan.drop(over);
    else if (!dragging && again && over) plan.tap(square);
    show();
  }

  on(
    "pointerdown",
    cell,
    ({ dataset: { at: square = "" } }, down) => {
      if (!down.isPrimary || down.button !== 0) return;
      pressed = true;
      const again = plan.held() === square;
      if (!again) plan.tap(square);
      if (plan.held() === square) press = { down, square, again, dragging: false };
    },
    signal,
  );
  on(
    "click",
    cell,
    ({ dataset }) => {
      if (!pressed) plan.tap(dataset.at ?? "");
      pressed = false;
    },
    signal,
  );
  addEventListener(
    "pointermove",
    (event) => {
      if (press?.down.pointerId !== event.pointerId || plan.held() !== press.square) return;
      press.dragging ||= Math.hypot(event.x - press.down.x, event.y - press.down.y) > slack;
      if (press.dragging) pieces.drag(plan.picture().path[0] ?? "", event);
    },
    { signal },
  );
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  addEventListener(
    "keydown",
    ({ key }) => {
      pressed = false;
      if (key === "Escape") plan.cancel();
    },
    { signal, capture: true },
  );

  return plan.patched;
}
