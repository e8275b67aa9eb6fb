// Where the squares are, and the marks that a plan puts on them.

import { all, one } from "../../shared/dom.js";

export const cell = '.draughts [role="gridcell"]';

const root = () => one(".draughts").dataset;

/**
 * Returns a square's column and row on the screen.
 * @param {string} square
 */
export function placeOf(square) {
  const index = all(cell).findIndex(({ dataset }) => dataset.at === square);
  const size = Number(root().size);
  return { x: index % size, y: Math.floor(index / size) };
}

/**
 * Returns where a pointer is, counted in squares.
 * @param {PointerEvent} event
 */
export function pointOf(event) {
  const box = one(".draughts-field").getBoundingClientRect();
  const scale = Number(root().size) / box.width;
  return { x: (event.x - box.x) * scale, y: (event.y - box.y) * scale };
}

/**
 * Returns the dark square under a pointer, or "".
 * @param {PointerEvent} event
 */
export function squareAt(event) {
  return (
    /** @type {HTMLElement | null | undefined} */ (document.elementFromPoint(event.x, event.y)?.closest(cell))?.dataset
      .at ?? ""
  );
}

/** @param {string} square */
export function pieceOn(square) {
  return all(`.draughts [data-on="${square}"]:not([data-taken])`)[0];
}

/** @param {string} square */
export function ownPiece(square) {
  return pieceOn(square)?.dataset.colour === root().own;
}

/**
 * Reports whether a square is empty and on a diagonal with another.
 * @param {string} from
 * @param {string} to
 */
export function inLine(from, to) {
  const [a, b] = [placeOf(from), placeOf(to)];
  return Boolean(to) && !pieceOn(to) && Math.abs(a.x - b.x) === Math.abs(a.y - b.y);
}

/**
 * Lists where a piece might land after the opponent's move. It is only advice: a premove is played
 * if the server then lists it. A jump may land where one of the player's own stands now.
 * @param {string} from
 */
export function reach(from) {
  const [start, size] = [placeOf(from), Number(root().size)];
  const king = pieceOn(from)?.hasAttribute("data-king");
  const flying = "flying" in root();
  return all(cell).flatMap(({ dataset: { at } }, index) => {
    const up = start.y - Math.floor(index / size);
    const far = Math.abs(up);
    if (!at || far === 0 || far !== Math.abs((index % size) - start.x)) return [];
    const step = far === 1 && (king || up > 0) && !ownPiece(at);
    const jump = far === 2 && (king || up > 0 || flying);
    return step || jump || (far > 2 && king && flying) ? [at] : [];
  });
}

/** @param {import("./plan.js").Picture} picture */
export function mark({ path, targets, ends, ways, premove }) {
  for (const element of all(`${cell}[data-at]`)) {
    const square = String(element.dataset.at);
    element.toggleAttribute("data-ui-target", targets.includes(square));
    element.toggleAttribute("data-ui-end", ends.includes(square) && !targets.includes(square));
    element.toggleAttribute("data-ui-premove", premove.includes(square));
    element.ariaSelected = path.includes(square) ? "true" : null;
  }
  const lines = premove.length > 0 ? [premove] : ways;
  one("#ways").replaceChildren(...lines.map(arrow));
  one("#ways").toggleAttribute("data-ui-premove", premove.length > 0);
}

/** @param {string[]} squares */
function arrow(squares) {
  const points = squares.map(placeOf).map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
  const [{ x: x0, y: y0 } = { x: 0, y: 0 }, { x, y } = { x: 0, y: 0 }] = points.slice(-2);
  const [dx, dy] = [Math.sign(x0 - x) * 0.26, Math.sign(y0 - y) * 0.26];
  const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
  line.setAttribute("d", `M${points.map((point) => `${point.x} ${point.y}`).join("L")}m${dx} 0H${x}v${dy}`);
  return line;
}
