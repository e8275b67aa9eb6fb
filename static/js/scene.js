// Runs a game's own script, afresh for each match.

import { roomState } from "./commands.js";
import { syncGrids } from "./grid.js";
import { newTable } from "./table.js";

const { game, hasScript } = roomState();
/** @type {{mount: import("./table.js").Mount} | undefined} */
const script = hasScript ? await import(`./games/${game}.js`) : undefined;

/** @param {import("./commands.js").Command} command */
export function newScene(command) {
  let match = -1;
  let life = new AbortController();
  /** @type {(() => void) | void} */
  let update;
  const scene = {
    table: newTable(command, life.signal),
    /** Call it at the start, and after every patch. */
    sync() {
      if (match !== roomState().match) {
        match = roomState().match;
        life.abort();
        life = new AbortController();
        scene.table = newTable(command, life.signal);
        update = document.querySelector('[data-phase="waiting"], [data-phase="closed"]')
          ? undefined
          : script?.mount(scene.table);
      }
      update?.();
      syncGrids();
    },
  };
  return scene;
}
