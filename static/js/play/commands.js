// Commands to a room or a quiz. Each is sent again after every reconnection until it is answered, and its id
// lets the server carry it out only once. Moves and lines of chat also outlast a reload.

import { clearCall } from "../shared/call.js";
import { one } from "../shared/dom.js";
import { markSent } from "../shared/double-tap.js";
import { connect } from "../shared/socket.js";
import { drafts } from "../shared/storage.js";

/** @typedef {import("../shared/socket.js").Message} Reply */

/**
 * Sends a command. Its promise settles after the page shows the effect.
 * @typedef {(type: string, fields?: object) => Promise<Reply>} Command
 */

/** @typedef {{type: string, id: string, text?: string, phrase?: string}} Sent */

/** @typedef {{command: Sent, reply: Promise<Reply>}} Resumed is a command from before a reload. */

const suspenseTime = 900;
/** The others, such as a resignation, might no longer be meant when the page is next opened. */
const lasting = ["move", "chat"];

/** Returns what the server last said of the room. Drafts are kept under key, which is "" if a quiz shows no board. */
export function roomState() {
  const data = one("#state").dataset;
  const { game = "", seat = "", result = "", event = "", next = "" } = data;
  const { room = "" } = one("[data-room]").dataset;
  const title = `${"due" in data ? `${data.dueTitle} ` : ""}${data.title} · ${room}`;
  const [match = 0, turn = 0, plies = 0, shown = 0] = [data.match, data.turn, data.plies, data.shown].map(Number);
  // The match may wait for a player who is looking at an earlier position, and so cannot act.
  const flags = { due: "due" in data, acting: "acting" in one("#board").dataset, hasScript: "script" in data };
  const key = data.key ?? String(match);
  const position = { match, turn, plies, shown, past: shown < plies && !flags.acting };
  return { room, game, seat, result, title, event, next, key, ...position, ...flags };
}

/**
 * Holds back a patch that changes the board's data-suspense, so that dice can tumble first.
 * @param {string[]} html
 */
export async function keepSuspense(html) {
  const before = document.querySelector("[data-suspense]")?.getAttribute("data-suspense");
  const after = before && /<[^<>]* data-suspense=["'](\d+)/.exec(html.join())?.[1];
  const { shown, plies } = roomState();
  const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!after || Number(after) <= Number(before) || shown !== plies || still) return;
  one("#board").dataset.uiSuspense = "";
  await new Promise((resolve) => setTimeout(resolve, suspenseTime));
  delete one("#board").dataset.uiSuspense;
}

/**
 * @param {(receivedAt: number) => void} patched is called after every change to the page
 * @param {{kind?: string, matchField?: string, beforePatch?: typeof keepSuspense}} [options] names the socket's
 *   route and the commands' field for the match, and what precedes a patch
 * @returns {{command: Command, look: (plies: number) => void, resumed: Resumed[]}} look asks for the
 *   position after some moves, or with -1 for the latest
 */
export function openRoom(patched, { kind = "rooms", matchField = "match", beforePatch = keepSuspense } = {}) {
  /** @type {Map<string, {command: Sent, resolve: (reply: Reply) => void}>} */
  const unanswered = new Map();
  const draftKey = `unanswered ${roomState().room} ${document.body.dataset.reader}`;
  let looking = { type: "look", match: 0, plies: -1 };
  const send = connect(`./api/v1/${kind}/${roomState().room}/socket`, {
    patched,
    beforePatch,
    opened() {
      clearCall();
      const { shown, plies } = roomState();
      if (shown !== plies) send(looking);
      for (const { command } of unanswered.values()) send(command);
    },
    replied(reply) {
      unanswered.get(String(reply.id))?.resolve(reply);
      unanswered.delete(String(reply.id));
      save();
    },
  });

  function save() {
    const kept = [...unanswered.values()].map(({ command }) => command).filter(({ type }) => lasting.includes(type));
    drafts.save(draftKey, kept.length > 0 ? kept : null);
  }

  /**
   * @param {Sent} command
   * @returns {Promise<Reply>}
   */
  function submit(command) {
    return new Promise((resolve) => {
      unanswered.set(command.id, { command, resolve });
      save();
      send(command);
    });
  }

  const saved = /** @type {Sent[]} */ (drafts.load(draftKey) ?? []);
  return {
    resumed: saved.map((command) => ({ command, reply: submit(command) })),
    command(type, fields) {
      // randomUUID is missing on a LAN address.
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const { match, turn } = roomState();
      const command = { type, id, [matchField]: match, turn, ...fields };
      markSent();
      return submit(command);
    },
    look(plies) {
      looking = { type: "look", match: roomState().match, plies };
      send(looking);
    },
  };
}
