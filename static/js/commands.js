// Commands to a room. Each is sent again after every reconnection until it is answered, and its id
// lets the server carry it out only once.

import { one } from "./dom.js";
import { connect } from "./socket.js";

/** @typedef {import("./socket.js").Message} Reply */

/** Returns what the server last said of the room. */
export function roomState() {
  const {
    room = "",
    game = "",
    script,
    match,
    turn,
    plies,
    seat = "",
    result = "",
    title = "",
  } = one("#state").dataset;
  const acting = one("#board").hasAttribute("data-acting");
  const counts = { match: Number(match), turn: Number(turn), plies: Number(plies) };
  return { room, game, seat, result, title, acting, hasScript: script !== undefined, ...counts };
}

/**
 * @param {() => void} patched is called after every change to the page
 * @returns {(type: string, fields?: object) => Promise<Reply>} sends a command. Its promise
 *   settles after the page shows the effect.
 */
export function openRoom(patched) {
  /** @type {Map<string, {command: object, settle: (reply: Reply) => void}>} */
  const unanswered = new Map();
  const send = connect(`/api/v1/rooms/${roomState().room}/socket`, {
    patched,
    opened() {
      for (const { command } of unanswered.values()) send(command);
    },
    replied(reply) {
      unanswered.get(String(reply.id))?.settle(reply);
      unanswered.delete(String(reply.id));
    },
  });

  return (type, fields) =>
    new Promise((settle) => {
      // randomUUID is missing on a LAN address.
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const { match, turn } = roomState();
      const command = { type, id, match, turn, ...fields };
      unanswered.set(id, { command, settle });
      send(command);
    });
}
