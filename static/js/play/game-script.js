// Runs a game's own script, afresh for each match.

import { newBoardApi } from "./board-api.js";
import { roomState } from "./commands.js";
import { syncGrids } from "./grid.js";

/** @type {Record<string, {mount?: import("./board-api.js").Mount}>} by game */
const scripts = {};

/** Settles once the present game's script is there. Until then, sync does not run it. */
export async function loadGameScript() {
  const { game, hasScript } = roomState();
  scripts[game] ??= hasScript ? await import(import.meta.url.replace(/play\.js$/, `games/${game}.js`)) : {};
}

/** @param {import("./commands.js").Command} command */
export function newGameScript(command) {
  /** @type {string | undefined} */
  let mounted;
  let controller = new AbortController();
  /** @type {(() => void) | void} */
  let update;
  const gameScript = {
    api: newBoardApi(command, controller.signal),
    /** Call it at the start, and after every patch. */
    sync() {
      const { game, key } = roomState();
      const script = scripts[game];
      if (key !== mounted) {
        if (mounted !== undefined) controller.abort();
        if (!script) return;
        mounted = key;
        controller = new AbortController();
        gameScript.api = newBoardApi(command, controller.signal);
        update =
          key && !document.querySelector('[data-phase="waiting"], [data-phase="closed"]')
            ? script.mount?.(gameScript.api)
            : undefined;
      }
      update?.();
      syncGrids();
    },
  };
  return gameScript;
}
