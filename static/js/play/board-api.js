// What a game's script is given. The script is js/games/NAME.js and exports mount(api), which is
// called once for each match and may return a function to call after every patch.

import { one } from "../shared/dom.js";
import { drafts } from "../shared/storage.js";
import { roomState } from "./commands.js";
import { advise, blame, notice } from "./notices.js";

/**
 * @typedef {object} BoardApi
 * @property {HTMLElement} board
 * @property {AbortSignal} signal ends with the match; pass it to every listener
 * @property {typeof roomState} state
 * @property {(move: string, how?: How) => Promise<boolean>} play reports whether the move was
 *   accepted, once the page shows its effect. A refusal has then been shown already.
 * @property {typeof notice} notice
 * @property {typeof advise} advise
 * @property {{load(): unknown, save(value: unknown): void}} draft survives a reload, for this match
 */

/**
 * @typedef {object} How
 * @property {Element} [source] is marked data-ui-pending until the answer comes
 * @property {boolean} [queue] waits for an earlier move's answer, where a double tap would be dropped
 */

/** @typedef {(api: BoardApi) => (() => void) | void} Mount */

function queueKey() {
  const { room, key, seat } = roomState();
  return `queued ${room} ${key} ${seat}`;
}

/** Returns the moves that wait behind an unanswered one. They outlast a reload, as that one does. */
export function queuedMoves() {
  return /** @type {string[]} */ (drafts.load(queueKey()) ?? []);
}

/**
 * @param {import("./commands.js").Command} command
 * @param {AbortSignal} signal
 * @returns {BoardApi}
 */
export function newBoardApi(command, signal) {
  const { room, key } = roomState();
  const draftKey = `draft ${room} ${key}`;
  const queuedKey = queueKey();
  /** @type {Set<string>} */
  const pending = new Set();
  let lastMove = Promise.resolve(false);

  function saveQueue() {
    drafts.save(queuedKey, pending.size > 1 ? [...pending].slice(1) : null);
  }

  /** @param {string} move */
  async function send(move) {
    if (signal.aborted) return false;
    if (!roomState().acting) {
      blame(one("#sentence")); // it says whom the match waits for
      return false;
    }
    const reply = await command("move", { move });
    notice(reply.message ?? "", reply.at);
    return reply.type === "ack";
  }

  return {
    board: one("#board"),
    signal,
    state: roomState,
    notice,
    advise,
    draft: { load: () => drafts.load(draftKey), save: (value) => drafts.save(draftKey, value) },
    async play(move, { source, queue } = {}) {
      if (pending.has(move) || (pending.size > 0 && !queue)) return false;
      pending.add(move);
      saveQueue();
      if (roomState().acting) source?.setAttribute("data-ui-pending", "");
      lastMove = lastMove.then(() => send(move));
      const accepted = await lastMove;
      pending.delete(move);
      saveQueue();
      source?.removeAttribute("data-ui-pending");
      return accepted;
    },
  };
}
