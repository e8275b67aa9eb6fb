// Makes each role="grid" one stop for Tab, with arrow keys between its cells.

import { all, on } from "../shared/dom.js";

const cell = '[role="gridcell"]';

/** Call it after every patch, which may bring a grid that has no stop yet. */
export function syncGrids() {
  for (const grid of all('[role="grid"]')) {
    if (!grid.querySelector(`${cell}[tabindex="0"]`)) grid.querySelector(cell)?.setAttribute("tabindex", "0");
  }
}

/** @param {HTMLElement} target */
function moveStop(target) {
  for (const old of all(`${cell}[tabindex]`, target.closest('[role="grid"]') ?? target)) old.tabIndex = -1;
  target.tabIndex = 0;
}

on("click", cell, moveStop);

on("keydown", cell, (from, event) => {
  if (event.altKey || event.metaKey) return;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    from.click();
    return;
  }
  const rows = all('[role="row"]', from.closest('[role="grid"]') ?? from).map((row) => all(cell, row));
  const y = rows.findIndex((row) => row.includes(from));
  const row = rows[y] ?? [];
  const x = row.indexOf(from);
  /** @type {Record<string, HTMLElement | undefined>} */
  const ways = {
    ArrowLeft: row[x - 1],
    ArrowRight: row[x + 1],
    ArrowUp: rows[y - 1]?.[x],
    ArrowDown: rows[y + 1]?.[x],
    Home: row[0],
    End: row.at(-1),
    PageUp: rows[0]?.[x],
    PageDown: rows.at(-1)?.[x],
  };
  if (!(event.key in ways)) return;
  event.preventDefault();
  const to = ways[event.key] ?? from;
  moveStop(to);
  to.focus();
});
