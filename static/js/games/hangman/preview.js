// Shows the setter the blanks that a secret will make. It only advises: the server decides.

import { messagesOf } from "../../play/notices.js";
import { one } from "../../shared/dom.js";
import { charactersOf, readSecret } from "./secret.js";

/** @param {import("./secret.js").Cell} cell */
function drawSlot({ text, kind }) {
  const slot = document.createElement("span");
  slot.dataset.kind = kind;
  slot.toggleAttribute("data-wide", charactersOf(text).length > 1);
  slot.appendChild(document.createElement("b")).textContent = text;
  return slot;
}

/** @param {string} typed */
export function preview(typed) {
  const sheet = one("#preview");
  const { letters = "", accents = "", expands = "", max } = sheet.dataset;
  const secret = typed.trim();
  const form = { letters: letters.split(" "), accents, expands: expands.split(" "), max: Number(max) };
  const { cells, flaw } = readSecret(secret, form);

  sheet.replaceChildren();
  /** @type {HTMLElement | null} */
  let word = null;
  for (const cell of cells) {
    if (cell.kind === "space") word = null;
    else {
      word ??= sheet.appendChild(Object.assign(document.createElement("span"), { className: "word" }));
      word.append(drawSlot(cell));
    }
  }
  // The message names this one anyway. The rest stay hidden, as they may be the whole secret in another script.
  sheet.querySelector('[data-kind="refused"]')?.setAttribute("data-named", "");
  sheet.toggleAttribute("data-ui-long", cells.length > 32);
  one("#editor").style.setProperty("--typed", String(charactersOf(typed).length));

  const line = one("#flaw");
  const message = secret && flaw ? messagesOf(line)(flaw.code, flaw) : "";
  if (line.textContent !== message) line.textContent = message;
}
