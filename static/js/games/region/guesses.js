// The guesser's drafts: a total in its field, and five letters chosen by tapping or typing.

import { messagesOf } from "../../play/notices.js";
import { all, isElsewhere, on, one } from "../../shared/dom.js";

/**
 * @param {import("../../play/board-api.js").BoardApi} api
 * @returns {() => void} to call after every patch
 */
export function mountGuesses(api) {
  const { board, signal } = api;
  const saved = /** @type {{total?: string, rank?: string[]} | null} */ (api.draft.load());
  let total = saved?.total ?? "";
  /** A letter or "" for each place. */
  const rank = saved?.rank ?? ["", "", "", "", ""];
  const picks = () => all(".pick", board);
  const say = (/** @type {string} */ word, args = {}) => messagesOf(one("#region-rank", board))(word, args);
  /** Returns the total that is typed but not sent, while another may be. */
  const unsent = () => (board.querySelector("#region-total") ? total.trim() : "");

  function show() {
    if (picks().length === 0) return;
    api.draft.save({ total, rank });
    for (const pick of picks()) {
      const place = rank.indexOf(String(pick.dataset.at)) + 1;
      pick.setAttribute("aria-pressed", String(place > 0));
      one("text", pick).textContent = String(place || "");
      pick.setAttribute("aria-label", `${place ? `${place}. ` : ""}${pick.dataset.label}`);
    }
    all(".place b", board).forEach((letter, i) => {
      letter.textContent = rank[i] ?? "";
    });
    for (const field of all("#region-total input", board)) {
      const input = /** @type {HTMLInputElement} */ (field);
      if (input.value !== total) input.value = total;
    }
    const finishing = one('[data-tool="rank"]', board);
    const counted = unsent() || all(".plot:has(.pick) [data-answer] b", board).at(-1)?.textContent;
    one("small", finishing).textContent = counted ? say("with", { total: counted }) : "";
    finishing.classList.toggle("primary", Boolean(counted) && !rank.includes(""));
  }

  /** @param {HTMLElement} pick takes the first free place, or gives up the one that it has */
  function toggle(pick) {
    const letter = String(pick.dataset.at);
    const place = rank.indexOf(rank.includes(letter) ? letter : "");
    if (place >= 0) rank[place] = rank[place] ? "" : letter;
    show();
  }

  /** @type {(target: HTMLElement, event: KeyboardEvent) => void} */
  function press(target, event) {
    if (isElsewhere(event)) return;
    // The key's place serves where its letter is not Latin.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    const pressed = event.key === "Enter" || event.key === " ";
    const pick = picks().find((candidate) => (pressed ? candidate === target : candidate.dataset.at === letter));
    if (!pick) return;
    event.preventDefault();
    toggle(pick);
    if (!pressed && !rank.includes("")) one('[data-tool="rank"]', board).focus();
  }

  /** @param {HTMLElement} place */
  function clear(place) {
    rank[Number(place.dataset.place) - 1] = "";
    show();
  }

  /** @param {HTMLElement} field */
  function type(field) {
    total = /** @type {HTMLInputElement} */ (field).value;
    show();
  }

  /**
   * Reports whether the typed total was accepted.
   * @param {HTMLElement} source
   */
  async function sendTotal(source) {
    const sent = total;
    if (!(await api.play(`total ${sent}`, { source }))) return false;
    if (total === sent) total = "";
    show();
    return true;
  }

  /** @type {(form: HTMLElement, event: Event) => void} */
  function submitTotal(form, event) {
    event.preventDefault();
    sendTotal(one("button", form));
  }

  /**
   * Ends the attempt with the total that the button names, so a typed one is sent first.
   * @param {HTMLElement} source
   */
  async function finish(source) {
    if (unsent() && rank.includes("")) api.notice(say("five"), ["rank"]);
    else if (!unsent() || (await sendTotal(source))) api.play(`rank ${rank}`, { source });
  }

  on("click", ".region .pick", toggle, signal);
  on("click", ".region .place", clear, signal);
  on("click", '.region [data-tool="rank"]', finish, signal);
  on("keydown", "body, .pick", press, signal);
  on("input", "#region-total input", type, signal);
  on("submit", "#region-total", submitTotal, signal);
  return show;
}
