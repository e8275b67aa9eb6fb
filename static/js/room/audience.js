// A spectator's part: sealed guesses, and their own picks on controls that all spectators share.

import { all, on, one } from "../shared/dom.js";
import { preferences } from "../shared/storage.js";

/**
 * @param {import("../play/commands.js").Command} command
 * @returns {() => void} is to be called after every patch
 */
export function enableAudience(command) {
  on("submit", "#sealed form[data-side]", async (form, event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (one("input", form));
    const fault = one(".fault", form);
    const reply = await command("sealed-guess", { side: Number(form.dataset.side), text: field.value });
    fault.textContent = reply.message ?? "";
    if (reply.type === "ack") field.value = "";
  });

  function showOrMute() {
    const muted = preferences.load("reactions") === "off" || preferences.load("muted") === true;
    document.body.toggleAttribute("data-ui-no-reactions", muted);
  }
  on("click", "#mute", showOrMute);
  on("change", '[name="reactions"]', showOrMute);
  showOrMute();

  return () => {
    const own = one("#own-picks").dataset;
    for (const place of all("[data-pick]")) {
      const text = own[String(place.dataset.pick)] ?? "";
      if (place.textContent !== text) place.textContent = text;
    }
    for (const button of all("#predictions button")) {
      button.setAttribute("aria-pressed", String(button.dataset.seat === own.winner));
    }
    document.getElementById("join-queue")?.setAttribute("aria-pressed", String("queued" in own));
  };
}

/**
 * Returns the command that a button stands for.
 * @param {DOMStringMap} data
 * @returns {[type: string, fields: object]}
 */
export function commandOf({ command = "", level, keepSeats, game, seat, reaction }) {
  if (command === "queue" && "queued" in one("#own-picks").dataset) return ["unqueue", {}];
  if (command === "predict") return [command, { seat: Number(seat) }];
  return [command, keepSeats === undefined ? { level, game, reaction } : { keepSeats: true }];
}
