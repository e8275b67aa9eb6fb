// The analysis board. It has no socket: each tap fetches the address with one change, and the page that
// comes back has the new address. Between taps, the engine is asked for ever more effort.

import "./shared/common.js";
import { dropAim } from "./play/aim.js";
import { confirms, enableControls } from "./play/controls.js";
import { syncCover } from "./play/cover.js";
import { keepFocus } from "./play/focus.js";
import { newGameScript } from "./play/game-script.js";
import { announce, notice } from "./play/notices.js";
import { enableSteps, showSidePanel } from "./room/steps.js";
import { all, on, one } from "./shared/dom.js";
import { markSent } from "./shared/double-tap.js";
import { patch } from "./shared/morph.js";

/** @typedef {import("./play/commands.js").Reply} Reply */

/** How long the page waits before it asks a busy engine again, in milliseconds. */
const busyPause = 1500;
/** Each change is made to the address that the one before it left. */
let changes = Promise.resolve(/** @type {Reply} */ ({ type: "ack" }));
let waiting = 0;
let engine = new AbortController();
let wantedPly = 0;

const gameScript = newGameScript((_, fields) => {
  markSent();
  return change(() => new URLSearchParams({ play: /** @type {{move: string}} */ (fields).move }));
});

const syncSteps = enableSteps(async (ply) => {
  wantedPly = ply;
  const reply = await change(() => (ply === wantedPly ? new URLSearchParams({ ply: String(ply) }) : undefined));
  notice(reply.message ?? "");
});

on("click", "[data-change]", async ({ dataset }) => {
  if (waiting > 0 || !confirms(dataset)) return;
  delete dataset.uiArmed;
  markSent();
  if (dataset.change !== "cut") showSidePanel(false);
  const reply = await change(() => new URLSearchParams(dataset.change));
  notice(reply.message ?? "");
});

/**
 * Fetches the address with some fields laid over it.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply & {page?: string}>}
 */
async function load(fields, signal) {
  const query = new URLSearchParams(one("#live").dataset.query);
  for (const [name, value] of fields) query.set(name, value);
  try {
    const reply = await fetch(`${location.pathname}?${query}&part`, { signal: signal ?? null });
    return reply.ok ? { type: "ack", page: await reply.text() } : { ...(await reply.json()), type: "refused" };
  } catch {
    return { type: "refused", message: one("#settings .fault").dataset.text ?? "" };
  }
}

/** @param {() => URLSearchParams | undefined} fieldsOf returns nothing for a change that a later one replaces */
function change(fieldsOf) {
  engine.abort();
  waiting++;
  changes = changes.then(async () => {
    const fields = fieldsOf();
    const reply = fields ? await load(fields) : { type: "ack", page: "" };
    if (reply.page) {
      dropAim();
      show(reply.page);
      announce(one("#sentence").textContent ?? "");
    }
    if (--waiting === 0) askEngine();
    return reply;
  });
  return changes;
}

async function askEngine() {
  const { effort = "0" } = one("#live").dataset;
  if (effort === "0") return;
  engine = new AbortController();
  const { signal } = engine;
  const { page } = await load(new URLSearchParams({ effort }), signal);
  if (signal.aborted) return;
  if (page) show(page);
  if (page && "retry" in one("#live").dataset) announce(one("#sentence").textContent ?? "");
  setTimeout(() => signal.aborted || askEngine(), page ? 0 : busyPause);
}

/** @param {string} html */
function show(html) {
  patch(html);
  gameScript.sync();
  sync();
  keepFocus();
}

function sync() {
  const address = `${location.pathname}?${one("#live").dataset.query}`;
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  for (const move of all("#tree button")) {
    const shown = "shown" in move.dataset;
    if (shown && move.getAttribute("aria-current") !== "true") move.scrollIntoView({ block: "nearest" });
    move.setAttribute("aria-current", String(shown));
  }
  syncCover();
  syncSteps();
}

sync();
enableControls(gameScript, [], () => changes).then(askEngine);
