// Mastermind's keypad, which drafts a code, and the trays, which keep their newest guess in sight.

import { messagesOf } from "../play/notices.js";
import { all, isElsewhere, on, one } from "../shared/dom.js";

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  const { board, signal } = api;
  const updateKeypad = mountKeypad(api);
  const resized = new ResizeObserver((entries) => {
    for (const { target } of entries) showNewest(target);
  });
  signal.addEventListener("abort", () => resized.disconnect());
  return () => {
    updateKeypad();
    for (const list of all(".tries", board)) {
      const played = String(all("[data-played]", list).length);
      if (list.dataset.uiPlayed === played) continue; // the reader may have scrolled back
      list.dataset.uiPlayed = played;
      resized.observe(list);
      showNewest(list);
    }
  };
}

/**
 * Scrolls to the newest guess and to the free row after it if both fit.
 * @param {Element} list
 */
function showNewest(list) {
  const row = all("[data-played]", list).at(-1);
  list.scrollTop = row ? row.offsetTop + Math.min(-1, 2 * row.offsetHeight - list.clientHeight) : 0;
}

/**
 * @param {import("../play/board-api.js").BoardApi} api
 * @returns {() => void} to call after every patch
 */
function mountKeypad(api) {
  const { board, signal } = api;
  const keypad = () => board.querySelector("#keypad");
  const places = () => all(".draft button", board);
  const keys = () => all(".keys button", board);
  const symbols = () => keys().map((key) => String(key.dataset.digit));

  /** @type {string[]} a digit or "" for each place */
  let digits = [];
  /** The place that the next digit fills, or -1 when the code is whole. */
  let cursor = 0;
  let step = "";
  let focused = false;
  let queue = Promise.resolve();
  let submitting = false;

  /** @param {string} digit */
  function put(digit) {
    if (cursor < 0) return;
    digits[cursor] = digit;
    const next = digits.indexOf("", cursor);
    cursor = next < 0 ? digits.indexOf("") : next;
  }

  function erase() {
    if (cursor < 0) cursor = digits.length - 1;
    else if (!digits[cursor]) cursor = Math.max(0, cursor - 1);
    digits[cursor] = "";
  }

  function shuffle() {
    const pool = symbols();
    const repeats = keypad()?.hasAttribute("data-repeats");
    digits = [...crypto.getRandomValues(new Uint32Array(digits.length))].map((random) => {
      const i = random % pool.length;
      return String(repeats ? pool[i] : pool.splice(i, 1));
    });
    cursor = -1;
  }

  async function submit() {
    const source = one("#keypad");
    const vacant = digits.flatMap((digit, place) => (digit ? [] : String(place + 1)));
    const say = messagesOf(source);
    const code = digits.join("");
    const rows = all(`#${one("#keypad-task").dataset.tray} [data-played]`);
    const repeated = rows.find((row) => row.dataset.played === code);
    if (vacant.length > 0) api.notice(say("unfinished"), vacant);
    else if (repeated) {
      repeated.scrollIntoView({ block: "nearest" });
      api.notice(say("repeated", { row: rows.indexOf(repeated) + 1 }), [repeated.id]);
    } else await api.play(("setting" in source.dataset ? "set " : "") + code, { source });
  }

  /**
   * Does things in order, so that digits typed before an answer comes go to the next guess.
   * @param {() => unknown} action
   * @param {boolean} follow takes the focus to the cursor, or to the button that submits
   */
  function act(action, follow) {
    if (action === submit && submitting) return; // a double tap
    submitting = action === submit;
    queue = queue.then(async () => {
      if (keypad()) await action();
      if (action === submit) submitting = false;
      if (!keypad() || signal.aborted) return;
      show();
      if (follow && !document.activeElement?.closest("input, textarea, dialog")) {
        (places()[cursor] ?? one("#keypad-submit")).focus();
      }
    });
  }

  function show() {
    api.draft.save({ step, digits });
    places().forEach((place, i) => {
      const peg = one("b", place);
      peg.textContent = peg.dataset.digit = digits[i] ?? "";
      peg.classList.toggle("secret", keypad()?.hasAttribute("data-setting"));
      place.setAttribute("aria-current", String(i === cursor));
    });
    for (const key of keys()) key.toggleAttribute("data-ui-used", digits.includes(String(key.dataset.digit)));
  }

  /** @param {number} by */
  function moveCursor(by) {
    cursor = Math.max(0, Math.min(digits.length - 1, (cursor < 0 ? digits.length : cursor) + by));
  }

  /** @type {Record<string, () => unknown>} */
  const tools = { erase, shuffle, submit };
  /** @type {Record<string, () => unknown>} */
  const shortcuts = {
    Backspace: erase,
    Enter: submit,
    ArrowLeft: () => moveCursor(-1),
    ArrowRight: () => moveCursor(1),
  };

  /** @type {(button: HTMLElement, event: MouseEvent) => void} */
  function click(button, event) {
    const { digit, at, tool = "" } = button.dataset;
    const select = () => (cursor = Number(at) - 1);
    // A key pressed from the keyboard keeps the focus, so that its neighbours stay near.
    act(digit ? () => put(digit) : (tools[tool] ?? select), event.detail > 0);
  }

  /** @type {(target: HTMLElement, event: KeyboardEvent) => void} */
  function press(target, event) {
    if (!keypad() || isElsewhere(event)) return;
    // Enter presses the control that has the focus, unless that is the place already selected.
    if (event.key === "Enter" && target.closest("a, button, summary") && target !== places()[cursor]) return;
    const action = symbols().includes(event.key) ? () => put(event.key) : shortcuts[event.key];
    if (!action) return;
    event.preventDefault();
    act(action, true);
  }

  on("click", "#keypad button", click, signal);
  on("keydown", "body", press, signal);
  on("focusin", "body *", (target) => (focused = Boolean(target.closest("#keypad"))), signal);

  return () => {
    if (focused && document.activeElement === document.body) {
      one(keypad() ? "#keypad-submit" : ".tries", board).focus({ preventScroll: true });
    }
    if (!keypad()) {
      if (!api.state().past) api.draft.save(null);
      return;
    }
    const now = String(one("#keypad-task").dataset.task);
    if (now !== step) {
      step = now;
      const saved = /** @type {{step?: string, digits?: string[]} | null} */ (api.draft.load());
      digits = places().map((_, i) => (saved?.step === step && saved.digits?.[i]) || "");
      cursor = digits.indexOf("");
    }
    show();
  };
}
