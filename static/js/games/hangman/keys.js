// Asks for letters, from the keys on the screen and from the real ones.

import { all, isElsewhere, on } from "../../shared/dom.js";

/** How long l, n and d wait for the second half of a Serbian digraph, in milliseconds. */
const digraphWait = 700;

/** @param {import("../../play/board-api.js").BoardApi} api */
export function listenToKeys(api) {
  const keys = () => all(".keys [data-at]", api.board);
  /** @param {string} letter */
  const keyFor = (letter) => keys().find((key) => key.dataset.at === letter);
  let held = "";
  let timer = 0;

  /**
   * The server says which key an accented letter belongs to, and explains one of another script.
   * @param {string} letter
   */
  function ask(letter) {
    api.play(letter, { source: keyFor(letter) ?? keyFor(letter.normalize("NFD").charAt(0)), queue: true });
  }

  /** @param {string} letter empty to hold none */
  function hold(letter) {
    clearTimeout(timer);
    held = letter;
    for (const key of keys()) key.toggleAttribute("data-ui-held", !!letter && !!key.dataset.at?.startsWith(letter));
    if (letter) timer = setTimeout(release, digraphWait);
  }

  function release() {
    const letter = held;
    hold("");
    if (letter) ask(letter);
  }

  /** @param {string} letter */
  function type(letter) {
    if (held && keyFor(held + letter)) {
      held += letter;
      release();
      return;
    }
    release();
    if (keys().filter((key) => key.dataset.at?.startsWith(letter)).length > 1) hold(letter);
    else ask(letter);
  }

  on(
    "click",
    ".hangman .keys [data-at]",
    (key) => {
      release();
      ask(String(key.dataset.at));
    },
    api.signal,
  );
  on(
    "keydown",
    "body",
    (_, event) => {
      if (isElsewhere(event) || event.repeat || !/^\p{L}\p{M}*$/u.test(event.key)) return;
      if (!api.board.querySelector(".hangman:not([data-ui-solving]) [data-playable]")) return;
      event.preventDefault();
      type(event.key.normalize().toLowerCase());
    },
    api.signal,
  );
}
