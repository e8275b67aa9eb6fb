// How a room gets a player's attention: short synthesised sounds, a buzz, and the tab's icon.

import { one } from "./dom.js";
import { preferences } from "./storage.js";

/**
 * Each sound is a list of notes: a start and a length in milliseconds, a pitch, and the pitch it glides to.
 * @type {Record<string, [start: number, length: number, pitch: number, to?: number][]>}
 */
// biome-ignore format: one sound to a line
const sounds = {
  move: [[0, 70, 420, 240]],
  turn: [[90, 130, 660]],
  hit: [[0, 90, 520], [70, 130, 780]],
  miss: [[0, 170, 260, 170]],
  sunk: [[0, 90, 520], [80, 380, 390, 80]],
  chance: [[0, 40, 700, 300], [70, 40, 600, 280], [160, 50, 480, 220]],
  won: [[0, 140, 523], [110, 140, 659], [220, 140, 784], [330, 320, 1047]],
  lost: [[0, 200, 392], [170, 360, 294]],
  ended: [[0, 180, 523], [160, 280, 523]],
  notify: [[0, 80, 880], [90, 130, 1175]],
  low: [[0, 70, 990], [130, 70, 990]],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser makes no sound and no buzz before its user has done something.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (isMuted()) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

function isMuted() {
  return preferences.load("sound") === "off";
}

/** @param {string} name one of the sounds; anything else is an ordinary move */
export function sound(name) {
  if (audio?.state !== "running" || isMuted()) return;
  for (const [start, length, pitch, to] of (Object.hasOwn(sounds, name) ? sounds[name] : sounds.move) ?? []) {
    const begin = audio.currentTime + start / 1000;
    const end = begin + length / 1000;
    const note = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio);
    note.frequency.setValueAtTime(pitch, begin).exponentialRampToValueAtTime(to ?? pitch, end);
    volume.gain.setValueAtTime(0.16, begin).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(begin);
    note.stop(end);
  }
}

export function buzz() {
  if (audio && !isMuted()) navigator.vibrate?.(40);
}

/** @param {boolean} due whether the match waits for this player */
export function showDue(due) {
  const icon = /** @type {HTMLLinkElement} */ (one('link[rel="icon"]'));
  const href = new URL(due ? "icon-turn.svg" : "icon.svg", icon.href).href;
  if (icon.href !== href) icon.href = href;
}
