// Moves the pieces from where they are drawn to where the server and the player's plan put them.

import { all, one } from "../../shared/dom.js";
import { listed } from "./routes.js";
import { cell, pieceOn, placeOf, pointOf } from "./squares.js";

const hopTime = 200;
const struckOpacity = 0.4;

/** @param {{x: number, y: number}} place */
const offset = ({ x, y }) => `${x * 100}% ${y * 100}%`;

/**
 * @param {HTMLElement} piece
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
function animate(piece, frames, duration) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) piece.animate(frames, duration);
}

export function newPieces() {
  /** @type {WeakMap<HTMLElement, {square: string, hops: number, gone: boolean}>} */
  const drawn = new WeakMap();
  /** @type {HTMLElement | undefined} */
  let lifted;
  /** @type {HTMLElement | undefined} */
  let dropped;
  let plies = Number.POSITIVE_INFINITY;
  /** The first dark square on the screen, which is another once the board is flipped. */
  let corner = "";

  /**
   * @param {HTMLElement} piece
   * @param {string[]} landings
   */
  function slide(piece, landings) {
    const stops = [piece.style.translate, ...landings.map(placeOf).map(offset)];
    piece.style.translate = String(stops.at(-1));
    if (!stops[0]) return;
    const frames = stops.map((translate) => ({ translate, zIndex: 2, easing: "ease-in-out" }));
    animate(piece, frames, piece === dropped && landings.length === 1 ? hopTime / 2 : hopTime * landings.length);
  }

  /**
   * A victim pales as it is jumped, and leaves when the move is over.
   * @param {HTMLElement} piece
   * @param {number} hop
   * @param {number} hops
   */
  function fade(piece, hop, hops) {
    const pale = (/** @type {number} */ at) => ({ opacity: struckOpacity, offset: at / (hops + 1) });
    const whole = [{ opacity: 1 }, { opacity: 1, offset: (hop + 0.5) / (hops + 1) }];
    const frames = hop < 0 ? [pale(0)] : [...whole, pale(hop + 1)];
    animate(piece, [...frames, pale(hops), { opacity: 0 }], hopTime * (hops + 1));
  }

  return {
    /**
     * @param {import("./plan.js").Picture} picture
     * @param {number} shown how many moves led to the server's position
     */
    show({ path, taken, sent }, shown) {
      const pieces = all(".draughts [data-on]");
      const mover = pieceOn(path[0] ?? "");
      // The mover has seen their own capture already, and its victims are gone.
      const fresh = pieces.some((piece) => "taken" in piece.dataset && !drawn.get(piece)?.gone);
      const last = shown > plies && fresh ? listed("last")[0] : undefined;
      const done = (mover && drawn.get(mover)?.hops) ?? 0;
      const cornerBefore = corner;
      [plies, corner] = [shown, String(one(`${cell}[data-at]`).dataset.at)];

      for (const piece of pieces) {
        const home = String(piece.dataset.on);
        const struck = !("taken" in piece.dataset) && taken.includes(home);
        const hops = piece === mover ? path.length - 1 : 0;
        const now = {
          square: hops ? String(path.at(-1)) : home,
          hops,
          gone: "taken" in piece.dataset || (struck && sent),
        };
        const was = drawn.get(piece);
        drawn.set(piece, now);
        piece.toggleAttribute("data-ui-struck", struck);
        piece.toggleAttribute("data-ui-gone", now.gone);

        if (now.gone && was?.gone === false) {
          if (struck) fade(piece, taken.indexOf(home) - done, taken.length - done);
          else fade(piece, last?.taken.indexOf(home) ?? -1, last?.taken.length ?? 0);
        }
        if (piece === lifted) continue;
        if (hops > done) slide(piece, path.slice(done + 1));
        else if (last && !now.gone && was?.square === last.path[0] && home === last.path.at(-1))
          slide(piece, last.path.slice(1));
        else if (was?.square !== now.square || piece === dropped || corner !== cornerBefore) slide(piece, [now.square]);
      }
      dropped = undefined;
    },

    /**
     * @param {string} square where the server has the piece
     * @param {PointerEvent} event
     */
    drag(square, event) {
      lifted = pieceOn(square);
      const { x, y } = pointOf(event);
      lifted?.setAttribute("data-ui-lifted", "");
      lifted?.style.setProperty("translate", offset({ x: x - 0.5, y: y - 0.5 }));
    },

    drop() {
      lifted?.removeAttribute("data-ui-lifted");
      [dropped, lifted] = [lifted, undefined];
    },
  };
}
