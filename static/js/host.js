// The host's console: it follows the evening, and sends its forms without losing its place.

import "./page.js";
import "./host/preview.js";
import { sendInPlace } from "./shared/common.js";
import { on } from "./shared/dom.js";
import { connect } from "./shared/socket.js";

const live = document.getElementById("live");
if (live) connect("./host/socket", {});

// What a slip of the finger must not do takes a second press.
on("click", "[data-sure]", (button, event) => {
  if (button.toggleAttribute("data-ui-armed")) event.preventDefault();
});

on("submit", "form:has(> .fault[data-text]):not([data-in-place])", async (form, event) => {
  if ((await sendInPlace(form, event)) && !live?.contains(form) && form.isConnected) location.assign("./host");
});

on("focusout", "[data-sure]", (button) => button.removeAttribute("data-ui-armed"));
