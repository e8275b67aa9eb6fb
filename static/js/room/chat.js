// Sending chat, muting it, and drawing attention to new lines.

import { announce, notice } from "../play/notices.js";
import { sound } from "../shared/attention.js";
import { all, on, one } from "../shared/dom.js";
import { preferences } from "../shared/storage.js";

/** @typedef {{text?: string | undefined, phrase?: string | undefined}} Line */

/**
 * @param {import("../play/commands.js").Command} command
 * @param {import("../play/commands.js").Resumed[]} resumed
 * @returns {() => void} is to be called after every patch
 */
export function enableChat(command, resumed) {
  const lines = () => all("#lines [id]");
  const heard = new Set(lines().map((line) => line.id));
  const field = /** @type {HTMLInputElement} */ (one("#say input"));
  const unsent = one("#lines .unsent");
  let bubbleTimer = 0;

  /** @param {Line} line */
  function wordsOf({ text, phrase }) {
    return text ?? document.querySelector(`[data-phrase="${phrase}"]`)?.textContent ?? "";
  }

  /**
   * Shows a line as on its way until it is answered. A typed one that is refused goes back to the field.
   * @param {Line} line
   * @param {Promise<import("../play/commands.js").Reply>} answer
   */
  async function follow(line, answer) {
    const shown = Object.assign(document.createElement("p"), { textContent: wordsOf(line) });
    unsent.append(shown);
    const reply = await answer;
    shown.remove();
    notice(reply.message ?? "");
    if (reply.type !== "ack" && line.text) field.value = `${line.text} ${field.value}`.trimEnd();
  }

  /** @param {boolean} muted */
  function mute(muted) {
    one("#chat").toggleAttribute("data-ui-muted", muted);
    one("#mute").setAttribute("aria-pressed", String(muted));
  }

  on("click", "[data-phrase]", ({ dataset: { phrase } }) => {
    const tappedTwice = unsent.lastChild?.textContent === wordsOf({ phrase });
    if (!tappedTwice) follow({ phrase }, command("chat", { phrase }));
  });
  on("submit", "#say", (_, event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    follow({ text }, command("chat", { text }));
  });
  for (const { command, reply } of resumed) if (command.type === "chat") follow(command, reply);
  on("click", "#mute", () => {
    const muted = !("uiMuted" in one("#chat").dataset);
    preferences.save("muted", muted);
    mute(muted);
  });
  on("click", "#open-side-panel", (button) => delete button.dataset.uiUnread);
  mute(preferences.load("muted") === true);

  return () => {
    const fresh = lines().filter((line) => !heard.has(line.id));
    for (const line of fresh) heard.add(line.id);
    const text = fresh.at(-1)?.textContent;
    if (!text || unsent.hasChildNodes() || "uiMuted" in one("#chat").dataset) return;
    announce(text);
    sound("notify");
    if (one("#chat").offsetParent) return;
    one("#open-side-panel").dataset.uiUnread = "";
    one("#bubble").textContent = text;
    clearTimeout(bubbleTimer);
    bubbleTimer = setTimeout(() => one("#bubble").replaceChildren(), 4000);
  };
}
