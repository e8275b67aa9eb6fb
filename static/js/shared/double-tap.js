// A second tap never does something else.
//
// For half a second after a tap, further taps are ignored
//   - all around the finger, if the control there has gone or moved, or this is the next page;
//   - on the control itself, if it has sent something, or now says something else.
// Every other tap counts at once: one on a neighbour, or on a stepper or a colour that is still as it
// was. Keys always count. A control needs no code for this, but whatever sends calls markSent.

import { drafts } from "./storage.js";

const guardTime = 500;
/** How far a second tap may stray, in pixels: where everything has changed, and over a control's edge. */
const [wideMargin, narrowMargin] = [32, 8];
const controls = 'a, button, input, label, select, summary, dialog, [role="gridcell"], [data-move]';

/** @typedef {{x: number, y: number, until: number, before?: ReturnType<typeof controlAt>, sent?: boolean}} Tap */

const carried = /** @type {{x: number, y: number, date: number}} */ (drafts.load("tap") ?? { x: 0, y: 0, date: 0 });
/**
 * @type {Tap} the latest tap that counted, which at first is the one on the page before. That is guarded
 * even between two controls, since a browser gives such a touch to the nearer one.
 */
let tap = { ...carried, sent: true, until: performance.now() + guardTime - Math.abs(Date.now() - carried.date) };
/** @type {{left: number, top: number, right: number, bottom: number} | undefined} */
let guarded;
let ignoring = false;
let frame = 0;

/** It lies over the guarded area, so that nothing there looks pressed, or reachable to a tool. */
const shield = document.createElement("div");
shield.style.cssText = "position:fixed;z-index:99;touch-action:manipulation";
const changes = new MutationObserver(guard);

/** Says that the latest tap has sent something to the server. */
export function markSent() {
  tap.sent = true;
  guard();
}

/** @param {{x: number, y: number}} point */
function controlAt({ x, y }) {
  const top = document.elementsFromPoint(x, y).find((element) => element !== shield);
  const element = top?.closest(controls);
  if (!element) return undefined;
  const field = element instanceof HTMLLabelElement ? element.control : element;
  const state = ["aria-pressed", "aria-expanded"].map((name) => element.getAttribute(name));
  const on = field?.matches(":checked, [open] > summary");
  // biome-ignore lint/performance/useDomNodeTextContent: a control may hold two labels and show one, as Resign does
  const words = element instanceof HTMLElement ? element.innerText : element.textContent;
  return { element, box: element.getBoundingClientRect(), meaning: [words, state, on].join() };
}

/** Works out where a tap would now be ignored. */
function guard() {
  const { x, y, until, before, sent } = tap;
  if (performance.now() >= until) {
    release();
    return;
  }
  const now = controlAt(tap);
  if (before?.element === now?.element && before?.meaning === now?.meaning && !sent) return;
  // A pressed button sinks a little, which is no move.
  const stays = before && before.element === now?.element && distance(before.box, now.box) < narrowMargin;
  const margin = stays ? narrowMargin : wideMargin;
  const box = stays ? now.box : new DOMRect(x, y);
  const [left, top] = [Math.min(box.left, x - margin), Math.min(box.top, y - margin)];
  const [right, bottom] = [Math.max(box.right, x + margin), Math.max(box.bottom, y + margin)];
  guarded = { left, top, right, bottom };
  shield.style.inset = `${top}px calc(100% - ${right}px) calc(100% - ${bottom}px) ${left}px`;
  if (!shield.isConnected) document.documentElement.append(shield);
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y, a.width - b.width);
}

function watch() {
  changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  guardEachFrame();
}

/** Scrolling, an animation and the passing of time are no changes to the document. */
function guardEachFrame() {
  frame = requestAnimationFrame(guardEachFrame);
  guard();
}

function release() {
  cancelAnimationFrame(frame);
  changes.disconnect();
  shield.remove();
  guarded = undefined;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function pressed(event) {
  const { clientX: x, clientY: y } = event;
  guard();
  ignoring = !!guarded && x >= guarded.left && x <= guarded.right && y >= guarded.top && y <= guarded.bottom;
  if (ignoring) {
    swallow(event);
    return;
  }
  release();
  tap = { x, y, until: 0, before: controlAt({ x, y }) };
}

/** @param {MouseEvent} event */
function clicked(event) {
  if (event.detail === 0) return; // from a key or a script
  if (ignoring) {
    ignoring = false; // a screen reader may click without pressing
    swallow(event);
  } else if (tap.until === 0) {
    tap.until = performance.now() + guardTime;
    drafts.save("tap", { x: tap.x, y: tap.y, date: Date.now() });
    watch();
  }
}

addEventListener("pointerdown", pressed, true);
addEventListener("mousedown", (event) => ignoring && swallow(event), true);
addEventListener("click", clicked, true);
addEventListener("submit", (event) => event.defaultPrevented || markSent());
watch();
