// A quiz's countdown: its clock, the bar that runs out, and the ticks of the last seconds.

import { sound } from "../shared/attention.js";
import { syncClocks } from "../shared/clocks.js";
import { one } from "../shared/dom.js";

const tickingSeconds = 5;
/** @type {number[]} */
let ticks = [];
/** @type {Animation | undefined} */
let bar;

/**
 * Call it after each patch of the guest's own part. The common part has no times, and must not restart them.
 * @param {number} receivedAt
 * @param {boolean} aloud whether the guest is up against this countdown
 */
export function syncCountdown(receivedAt, aloud) {
  syncClocks(receivedAt);
  ticks.forEach(clearTimeout);
  ticks = [];
  bar?.cancel();
  const countdown = document.getElementById("countdown");
  if (!countdown) return;
  const clock = one(".clock", countdown).dataset;
  const running = "ticking" in clock;
  const left = Math.max(0, Number(clock.left) - (running ? performance.now() - receivedAt : 0));
  const share = left / Math.max(1, Number(countdown.dataset.length));
  bar = one("#time-bar").animate({ scale: [`${share} 1`, "0 1"] }, { duration: Math.max(1, left), fill: "both" });
  if (!running) bar.pause();
  for (let second = 1; running && aloud && second <= Math.min(tickingSeconds, left / 1000); second++) {
    ticks.push(setTimeout(sound, left - second * 1000, "tick"));
  }
}
