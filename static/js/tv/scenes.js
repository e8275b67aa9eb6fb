// The big screen's scenes: their sounds, a quiz's last seconds, and where the rows of its standings start.

import { isAudible, sound, sounds, startAudio } from "../shared/attention.js";
import { all, on, one } from "../shared/dom.js";
import { preferences } from "../shared/storage.js";

sounds.arrival = [[0, 110, 500, 900]];
sounds.reveal = [
  [0, 110, 392],
  [100, 110, 523],
  [200, 380, 784],
];

const lastSeconds = 5;
/**
 * A scene's sound, and how many milliseconds the style sheets take to reach its climax.
 * @type {Record<string, [name: string, delay: number]>}
 */
const sceneSounds = {
  card: ["turn", 0],
  race: ["notify", 0],
  reveal: ["reveal", 2400],
  podium: ["won", 4400],
  pairings: ["notify", 0],
  finale: ["won", 4400],
};
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const shown = { scene: "", players: 0, second: 0, room: "", plies: "", over: false };
/** When the guessing ends, by the device's steady clock. */
let deadline = Infinity;
let soundTimer = 0;
let ticker = 0;

/**
 * Call it after every patch.
 * @param {number} receivedAt
 */
export function followScene(receivedAt) {
  const { scene = "", players } = one("#live").dataset;
  const id = document.querySelector(".screen-scene")?.id ?? "";
  if (id !== shown.scene) {
    clearTimeout(soundTimer);
    const [name, delay] = sceneSounds[scene] ?? [];
    if (name) soundTimer = setTimeout(sound, reducedMotion.matches ? 0 : delay, name);
    else if (id) startAudio();
  } else if (["arrivals", "gathering"].includes(scene) && Number(players) > shown.players) {
    sound("arrival");
  }
  Object.assign(shown, { scene: id, players: Number(players) });
  followMatch();
  for (const row of all("[data-shift]")) row.style.setProperty("--shift", row.dataset.shift ?? "");
  const [clock] = scene === "race" ? all("#screen-clock [data-ticking]") : [];
  deadline = clock ? receivedAt + Number(clock.dataset.left) : Infinity;
  tick();
}

/** Plays the featured match's moves and its end, but not those of one that has only now been featured. */
function followMatch() {
  const [match] = all(".tv-match");
  const { plies = "", event = "", over } = match?.dataset ?? {};
  if (match?.id === shown.room) {
    if (over !== undefined && !shown.over) sound("won");
    else if (plies !== shown.plies) sound(event);
  }
  Object.assign(shown, { room: match?.id ?? "", plies, over: over !== undefined });
}

function tick() {
  clearTimeout(ticker);
  if (!shown.scene) return;
  ticker = setTimeout(tick, 100);
  one("#screen-sound").toggleAttribute("data-ui-needed", !isAudible());
  const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  // A patch that comes a little late must not count a second twice.
  if (shown.second > 0 && left === shown.second + 1) return;
  const second = left > lastSeconds ? 0 : left;
  if (second === shown.second) return;
  shown.second = second;
  const numeral = Object.assign(document.createElement("b"), { textContent: second });
  document.getElementById("screen-last-seconds")?.replaceChildren(...(second ? [numeral] : []));
  if (second) sound("tick");
}

// The button does what it said, though the click itself may have started the sound.
on("click", "#screen-sound", (button) => {
  preferences.save("sound", "uiNeeded" in button.dataset ? "on" : "off");
  sound("notify");
});
