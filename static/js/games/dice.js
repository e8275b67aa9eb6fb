// The betting slip of Dice: a call, a stake, and what each sum would pay by the server's odds.

import { all, on, one } from "../shared/dom.js";

/** @typedef {{rolls?: string, call?: string, stake?: string}} Draft */

/** @param {number} gain */
const signed = (gain) => (gain < 0 ? `−${-gain}` : `+${gain}`);

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  const { board, signal } = api;
  /** @param {string} selector */
  const input = (selector) => /** @type {HTMLInputElement} */ (one(`#dice-slip ${selector}`));
  const called = () => input("[name=call]:checked");
  const typed = () => input("[name=stake]");
  const slider = () => input("[type=range]");
  const ticket = () => one("#dice-ticket").dataset;

  /** @param {HTMLElement} chip */
  const stakeOf = (chip) => Math.max(1, Math.round((Number(ticket().balance) * Number(chip.dataset.share)) / 100));

  /** The round and state that the form was last filled for. */
  let step = "";
  let focused = false;

  /** @param {string} [text] replaces the stake */
  function show(text) {
    if (text !== undefined) typed().value = text;
    const { rolls, balance = "" } = ticket();
    const call = called().value;
    const amount = Number(typed().value);
    // Only a preview: the server judges the stake, and words the refusal.
    const stake = Number.isInteger(amount) && amount > 0 && amount <= Number(balance) ? amount : 0;
    api.draft.save({ rolls, call, stake: typed().value });

    slider().max = balance;
    slider().value = String(amount || 1);
    for (const chip of all("[data-share]", board)) chip.setAttribute("aria-pressed", String(stakeOf(chip) === stake));
    const pays = JSON.parse(String(called().dataset.pays));
    all("[data-sum]", board).forEach((cell, i) => {
      cell.dataset.pay = pays[i];
      one("span", cell).textContent = stake ? signed(pays[i] * stake) : "…";
    });
    const button = one("[type=submit]", board);
    button.textContent = String(button.dataset.text)
      .replace("%stake", String(stake || "…"))
      .replace("%call", call);
  }

  /** Fills the form with the placed bet, or this round's draft, or as much of the last bet as is affordable. */
  function fill() {
    const { rolls, balance, call, stake, placed } = ticket();
    const saved = /** @type {Draft | null} */ (api.draft.load());
    const draft = placed === undefined && saved?.rolls === rolls ? saved : null;
    input(`[name=call][value="${draft?.call ?? call}"]`).checked = true;
    one(".calls", board).inert = placed !== undefined;
    show(draft?.stake ?? String(Math.min(Number(stake), Number(balance))));
  }

  /** @type {(form: HTMLElement, event: Event) => void} */
  function submit(form, event) {
    event.preventDefault();
    api.play(`bet ${called().value} ${typed().value.trim() || 0}`, { source: one("[type=submit]", form) });
  }

  /** @type {(slip: HTMLElement, event: KeyboardEvent) => void} */
  function ignoreHeldEnter(_, event) {
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // it would bet round after round
  }

  on("input", "#dice-slip input", (field) => show(field === slider() ? slider().value : undefined), signal);
  on("click", "#dice-slip [data-share]", (chip) => show(String(stakeOf(chip))), signal);
  on("focusin", "#dice-slip [name=stake]", () => typed().select(), signal);
  on("submit", "#dice-slip form", submit, signal);
  on("keydown", "#dice-slip", ignoreHeldEnter, signal);
  on("focusin", "body *", (target) => (focused = Boolean(target.closest("#dice-slip"))), signal);

  return () => {
    if (!board.querySelector("#dice-slip")) {
      step = "";
      if (focused && document.activeElement === document.body) one("#dice-sum").focus({ preventScroll: true });
      return;
    }
    const { rolls, placed } = ticket();
    const now = `${rolls} ${placed}`;
    if (now === step) return;
    step = now;
    fill();
    if (focused) (placed === undefined ? called() : one("#dice-ticket p")).focus({ preventScroll: true });
  };
}
