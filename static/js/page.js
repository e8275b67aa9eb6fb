// A page without a board: what every page does, and fields that depend on one another.

import "./shared/common.js";
import { all, on, one } from "./shared/dom.js";

on("change", "[data-submits]", (field) => field.closest("form")?.requestSubmit());

function refreshFields() {
  for (const slider of all(".slider")) {
    one("span", slider).textContent = /** @type {HTMLInputElement} */ (one("input", slider)).value;
  }
  for (const field of all('[data-only-when*="="], [data-unless*="="]')) {
    const { onlyWhen, unless } = field.dataset;
    const values = new FormData(field.closest("form") ?? undefined);
    const holds = [...new URLSearchParams(onlyWhen ?? unless)].every(([name, value]) => values.get(name) === value);
    field.hidden = holds === Boolean(unless);
  }
}

on("input", ".fields", refreshFields);
addEventListener("pageshow", refreshFields);
refreshFields();
