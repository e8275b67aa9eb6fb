// How a page gets its reader's attention: short synthesised sounds, a buzz, a frame around the page, and the tab.

import { one } from "./dom.js";
import { preferences } from "./storage.js";

/**
 * Each sound is a list of notes: a start and a length in milliseconds, a pitch, and the pitch it glides to.
 * A page may add its own.
 * @type {Record<string, [start: number, length: number, pitch: number, to?: number][]>}
 */
// biome-ignore format: one sound to a line
export const sounds = {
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
  tick: [[0, 50, 1100]],
  low: [[0, 70, 990], [130, 70, 990]],
};

/** A sound that the browser holds back for longer than this, in milliseconds, is dropped. */
const staleTime = 1000;
const root = document.documentElement;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<string, number>} the sounds that wait for the browser, and when each was asked for */
const queued = new Map();
const tab = { due: false, call: "", ownTitle: "", shownTitle: "" };

// Safari lets sound start only during a gesture on this page. Chromium also counts one on the page before.
for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, startAudio);

function isMuted() {
  return preferences.load("sound") === "off";
}

function isAlerting() {
  return "uiAlert" in root.dataset;
}

/** Reports whether a sound would be heard now. */
export function isAudible() {
  return !isMuted() && audio?.state === "running";
}

export function startAudio() {
  if (isMuted()) return;
  // On an iPhone only "playback" gets past the silent switch. It also stops the guest's music, so it is kept for alerts.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = isAlerting() ? "playback" : "ambient";
  audio ??= new AudioContext();
  audio.resume().then(playQueued, () => {});
}

/** @param {string} name one of the sounds; anything else is an ordinary move */
export function sound(name) {
  if (isMuted()) return;
  queued.set(name, performance.now());
  startAudio();
}

function playQueued() {
  for (const [name, askedAt] of queued) {
    if (audio && performance.now() - askedAt < staleTime) play(name, audio);
  }
  queued.clear();
}

/**
 * @param {string} name
 * @param {AudioContext} audio
 */
function play(name, audio) {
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
  if (!isMuted()) navigator.vibrate?.(40);
}

/** Rings, buzzes and frames the page, since a phone may be unable to do the first two. */
export function startAlert() {
  pulse();
  sound("notify");
  buzz();
}

export function stopAlert() {
  delete root.dataset.uiAlert;
}

function pulse() {
  stopAlert();
  root.getBoundingClientRect(); // so that the animation starts again
  root.dataset.uiAlert = "";
}

document.addEventListener("visibilitychange", () => isAlerting() && pulse());

/** @param {boolean} due whether the match waits for this player */
export function showDue(due) {
  tab.due = due;
  showIcon();
}

/**
 * Puts a call before the title that the page last gave itself.
 * @param {string} call "" if there is none
 */
export function showCallInTab(call) {
  if (document.title !== tab.shownTitle) tab.ownTitle = document.title;
  const title = call ? `${call} · ${tab.ownTitle}` : tab.ownTitle;
  if (document.title !== title) document.title = title;
  tab.shownTitle = document.title;
  tab.call = call;
  showIcon();
}

function showIcon() {
  const icon = /** @type {HTMLLinkElement} */ (one('link[rel="icon"]'));
  const href = new URL(tab.due || tab.call ? "icon-turn.svg" : "icon.svg", icon.href).href;
  if (icon.href !== href) icon.href = href;
}
