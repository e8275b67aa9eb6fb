// Lays out a pasted fleet. The server reads the text, so it takes whatever the rules take.

import { markSent } from "../../shared/double-tap.js";
import { side, squareAt } from "./fleet.js";

/** @typedef {import("./fleet.js").Ship} Ship */

/**
 * Returns the ships, the longest first, or the reason why the text is no fleet.
 * @param {string} text
 * @returns {Promise<Ship[] | string>}
 */
export async function readFleet(text) {
  markSent();
  const body = new URLSearchParams({ move: `place ${text.replace(/^\s*place\b/i, "")}` });
  const reply = await fetch(`./games/battleship/read?lang=${document.documentElement.lang}`, { method: "POST", body });
  const { move, message } = await reply.json();
  return reply.ok ? shipsOf(String(move).replace(/\D/g, "")) : String(message);
}

/** @param {string} digits one for each square, in reading order */
function shipsOf(digits) {
  const filled = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < side && digits[y * side + x] === "1";
  /** @type {Ship[]} */
  const ships = [];
  for (let index = 0; index < side * side; index++) {
    const { x, y } = squareAt(index);
    if (!filled(x, y) || filled(x - 1, y) || filled(x, y - 1)) continue;
    const down = filled(x, y + 1);
    let length = 1;
    while (down ? filled(x, y + length) : filled(x + length, y)) length++;
    ships.push({ x, y, length, down });
  }
  return ships.sort((a, b) => b.length - a.length);
}
