// The page on which a draughts position is set up. A tap puts the chosen piece on a square, or takes it off again.

import "./page.js";
import { syncGrids } from "./play/grid.js";
import { all, on, one } from "./shared/dom.js";

const field = /** @type {HTMLInputElement} */ (one('[name="squares"]'));
const cells = all(".draughts [data-at]");

/** @param {string} squares has a sign for each dark square */
function show(squares) {
  field.value = squares;
  all(".draughts [data-on]").forEach((piece, i) => {
    const sign = squares.charAt(i);
    piece.toggleAttribute("data-taken", sign === ".");
    piece.toggleAttribute("data-king", "WB".includes(sign));
    if (sign !== ".") piece.dataset.colour = sign.toUpperCase();
    const name = one(`[name="piece"][value="${sign}"]`).getAttribute("aria-label");
    cells[i]?.setAttribute("aria-label", `${piece.dataset.on}, ${name}`);
  });
  const address = new URL(location.href);
  address.searchParams.set("squares", squares);
  address.searchParams.delete("go");
  history.replaceState(null, "", address);
}

on("click", ".draughts [data-at]", (cell) => {
  const sign = /** @type {HTMLInputElement} */ (one('[name="piece"]:checked')).value;
  const squares = [...field.value];
  const i = cells.indexOf(cell);
  squares[i] = squares[i] === sign ? "." : sign;
  show(squares.join(""));
});

on("click", "[data-squares]", ({ dataset }) => show(dataset.squares ?? ""));

syncGrids();
document.body.dataset.uiReady = "";
