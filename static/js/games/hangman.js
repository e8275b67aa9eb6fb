// Hangman: the setter's form, the guesser's keys, and the form for the whole answer.

import { messagesOf } from "../play/notices.js";
import { all, isElsewhere, on, one } from "../shared/dom.js";
import { listenToKeys } from "./hangman/keys.js";
import { preview } from "./hangman/preview.js";

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (one(`#${id}`));

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  const { signal } = api;
  const root = one("#hangman");
  /** What is typed and not yet played, by the id of its field. */
  const typed = /** @type {Record<string, string>} */ (api.draft.load() ?? {});
  const filled = new WeakSet();
  /** @type {Element | null} */
  let focused = null;

  /** @param {boolean} open */
  function showSolver(open) {
    if (!root.querySelector("#solver")) return;
    root.toggleAttribute("data-ui-solving", open);
    (open ? field("solution") : root).focus();
  }

  const isShown = () => "uiShown" in root.dataset;

  /** @param {boolean} shown */
  function showSecret(shown) {
    root.toggleAttribute("data-ui-shown", shown);
    root.querySelector("#show-phrase")?.setAttribute("aria-pressed", String(shown));
  }

  /**
   * Plays what a form holds, and forgets its draft once it is accepted.
   * @param {HTMLElement} form
   * @param {string} move
   */
  async function submit(form, move) {
    const accepted = await api.play(move, { source: one(".primary", form), queue: true });
    if (!accepted) return false;
    for (const input of all("input", form)) delete typed[input.id];
    api.draft.save(typed);
    /** @type {HTMLFormElement} */ (form).reset();
    return true;
  }

  /** @type {typeof on} */
  const listen = (type, selector, handle) => on(type, selector, handle, signal);

  listen("input", "#hangman input", ({ id }) => {
    typed[id] = field(id).value;
    api.draft.save(typed);
    if (id === "phrase") preview(field(id).value);
  });
  listen("click", "#show-phrase", () => showSecret(!isShown()));
  listen("submit", "#editor", async (form, event) => {
    event.preventDefault();
    const input = field("phrase");
    const secret = input.value.trim();
    // What follows two slashes would be published as the hint.
    if (secret.includes("//")) api.notice(messagesOf(one("#flaw"))("double-slash"));
    else if (await submit(form, `set ${secret} // ${field("clue").value}`)) return showSecret(false);
    input.focus();
  });

  listen("click", "#open-solve", () => showSolver(true));
  listen("click", "#close-solve", () => showSolver(false));
  listen("submit", "#solver", async (form, event) => {
    event.preventDefault();
    if (await submit(form, `solve ${field("solution").value}`)) showSolver(false);
  });

  listen("keypress", "#hangman input", (_, event) => {
    // This Enter belongs to the input method, and must not send half a word.
    if (event.isComposing && event.key === "Enter") event.preventDefault();
  });
  listen("keydown", "body", (body, event) => {
    if (event.isComposing) return;
    if (event.key === "Escape" && root.querySelector("#solver:focus-within")) {
      showSolver(false);
    } else if (event.key === "Enter" && !isElsewhere(event) && (event.target === body || event.target === root)) {
      event.preventDefault();
      showSolver(true);
    }
  });
  listen("focusin", "*", (element) => {
    focused = root.contains(element) ? element : null;
  });
  listenToKeys(api);

  if (typed.solution) showSolver(true);

  return () => {
    // A field is drawn afresh, and empty, after a look at an earlier position.
    for (const input of all("input", root).filter((input) => !filled.has(input))) {
      filled.add(input);
      field(input.id).value = typed[input.id] ?? field(input.id).value;
      if (input.id === "phrase") preview(field("phrase").value);
    }
    if (!root.querySelector("#solver")) delete root.dataset.uiSolving;
    showSecret(isShown());
    if (focused && !focused.isConnected) root.focus();
  };
}
