// The host's console: it follows the evening, and sends its forms without losing its place.

import "./page.js";
import { on, one } from "./dom.js";
import { connect } from "./socket.js";

const live = document.getElementById("live");
if (live) connect("/host/socket", {});

on("submit", "form:has(> .fault[data-text]):not([data-in-place])", async (element, event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (element);
  const button = /** @type {HTMLButtonElement} */ (event.submitter ?? one("button", form));
  // What a slip of the finger must not do takes a second press.
  if (button.dataset.sure && button.toggleAttribute("data-ui-armed")) return;
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (button.name) body.set(button.name, button.value);
  const fault = one(".fault", form);
  try {
    const reply = await fetch(form.action, { method: "POST", body, redirect: "manual" });
    fault.textContent = reply.status >= 400 ? (await reply.json()).message : "";
    if (reply.status < 400 && !live?.contains(form) && form.isConnected) location.assign("/host");
  } catch {
    fault.textContent = fault.dataset.text ?? "";
  }
});

on("focusout", "[data-sure]", (button) => button.removeAttribute("data-ui-armed"));
