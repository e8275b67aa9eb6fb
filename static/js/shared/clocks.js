// Counts down the times that the server sent, by the device's steady clock and never its date.

import { sound } from "./attention.js";
import { all } from "./dom.js";

const lowTime = 10_000;
/** When the times were sent. A call comes apart from the rest of the page. */
const sentAt = { page: 0, call: 0 };
let timer = 0;

/**
 * Call it after every patch, since each time on the page is as of the latest.
 * @param {number} receivedAt
 */
export function syncClocks(receivedAt) {
  sentAt.page = receivedAt;
  tick();
}

/** @param {number} receivedAt */
export function syncCallClock(receivedAt) {
  sentAt.call = receivedAt;
  tick();
}

function tick() {
  clearTimeout(timer);
  for (const clock of all("[data-left]")) {
    const ticking = "ticking" in clock.dataset;
    const since = clock.closest("#call") ? sentAt.call : sentAt.page;
    const left = Math.max(0, Number(clock.dataset.left) - (ticking ? performance.now() - since : 0));
    const face = clockFace(left);
    if (clock.textContent !== face) clock.textContent = face;
    const low = ticking && left < lowTime;
    if (
      low &&
      !("uiLow" in clock.dataset) &&
      clock.matches(`#player-${document.getElementById("state")?.dataset.seat} *`)
    )
      sound("low");
    clock.toggleAttribute("data-ui-low", low);
    clock.toggleAttribute("data-ui-out", left === 0);
  }
  if (document.querySelector("[data-ticking]")) timer = setTimeout(tick, 100);
}

/**
 * @param {number} count
 * @param {string} unit
 */
function inUnit(count, unit) {
  return Math.floor(count).toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "narrow",
  });
}

/** @param {number} left milliseconds */
function clockFace(left) {
  const seconds = Math.ceil(left / 1000);
  if (seconds >= 86_400) return `${inUnit(seconds / 86_400, "day")} ${inUnit((seconds / 3600) % 24, "hour")}`;
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, i) => String(part).padStart(i ? 2 : 1, "0"))
    .join(":");
}
