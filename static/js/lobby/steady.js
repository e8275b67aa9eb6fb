// Keeps the lobby's buttons from moving under a finger. A newcomer joins the end of its row, and
// one that leaves leaves a gap until the rows have been let alone. What must move takes no tap for a moment.

import { all } from "../shared/dom.js";

/** Gaps close after this long without a touch or a scroll. */
const gapTime = 3000;
/** About how long it takes to see a change and hold back a tap. */
const reactionTime = 400;

/** @type {Map<HTMLElement, {left: number, top: number}>} where things stood after the last change */
let places = new Map();
let arrivals = 0;
let closing = 0;

/** Must follow each change to the page. */
export function keepSteady() {
  for (const item of all(".strip li")) item.style.order ||= String(++arrivals);
  for (const strip of all(".strip")) if (getComputedStyle(strip).flexWrap === "nowrap") leaveGaps(strip);
  guardMoved();
}

/** @param {HTMLElement} strip */
function leaveGaps(strip) {
  for (const item of all("li", strip).sort((a, b) => Number(a.style.order) - Number(b.style.order))) {
    const shift = (places.get(item)?.left ?? 0) - item.offsetLeft;
    if (shift <= 0) continue;
    item.style.marginLeft = `${Number.parseFloat(item.style.marginLeft || "0") + shift}px`;
    if (!closing) closeGapsLater();
  }
}

function closeGapsLater() {
  clearTimeout(closing);
  closing = setTimeout(() => {
    closing = 0;
    for (const item of all(".strip li")) item.style.marginLeft = "";
    guardMoved();
  }, gapTime);
}

function guardMoved() {
  const before = places;
  const things = all(".strip, .strip li, .notices a, .games, .home > .more");
  places = new Map(things.map((thing) => [thing, { left: thing.offsetLeft, top: thing.offsetTop }]));
  if (before.size === 0) return;
  for (const [thing, { left, top }] of places) {
    if (before.get(thing)?.left === left && before.get(thing)?.top === top) continue;
    thing.toggleAttribute("data-ui-moved", true);
    setTimeout(() => thing.removeAttribute("data-ui-moved"), reactionTime);
  }
}

for (const type of ["pointerdown", "scroll"]) {
  document.addEventListener(type, () => closing && closeGapsLater(), { capture: true, passive: true });
}

// Places are measured anew when the phone is turned.
addEventListener("resize", () => {
  places.clear();
  guardMoved();
});
