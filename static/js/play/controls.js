// Turns taps on a board and on buttons into commands, in a room and in a quiz.

import { on, one } from "../shared/dom.js";
import { aims } from "./aim.js";
import { queuedMoves } from "./board-api.js";
import { loadGameScript } from "./game-script.js";
import { notice } from "./notices.js";

/** How long a button with data-twice waits for its second tap, in milliseconds. */
const armedTime = 4000;

/**
 * Takes a tap on a button, and reports whether it counts. One with data-twice is only armed by the first.
 * @param {DOMStringMap} dataset
 */
export function confirms(dataset) {
  if (!("twice" in dataset) || "uiArmed" in dataset) return true;
  dataset.uiArmed = "";
  setTimeout(() => delete dataset.uiArmed, armedTime);
  return false;
}

/**
 * The page is marked data-ui-ready once the game's script runs.
 * @param {ReturnType<typeof import("./game-script.js").newGameScript>} gameScript
 * @param {import("./commands.js").Resumed[]} resumed
 * @param {(data: DOMStringMap) => Promise<import("./commands.js").Reply>} send sends a button's command
 */
export async function enableControls(gameScript, resumed, send) {
  on("click", "#board [data-move]", (source) => {
    if (!aims(source)) gameScript.api.play(String(source.dataset.move), { source });
  });

  on("submit", "#typed-move", async (form, event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (one("input", form));
    if (await gameScript.api.play(field.value)) field.value = "";
  });

  on("click", "[data-command]", async ({ dataset }) => {
    if ("uiPending" in dataset || !confirms(dataset)) return;
    dataset.uiPending = "";
    const reply = await send(dataset);
    delete dataset.uiPending;
    notice(reply.message ?? "");
  });

  await loadGameScript();
  gameScript.sync();
  for (const { command, reply } of resumed) {
    if (command.type !== "move") continue;
    reply.then(({ message, at }) => {
      notice(message ?? "", at);
      for (const move of queuedMoves()) gameScript.api.play(move, { queue: true });
    });
  }
  document.body.dataset.uiReady = "";
}
