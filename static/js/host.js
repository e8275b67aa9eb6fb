// The host's console: it follows the evening, and sends its forms without losing its place.

import "./page.js";
import { sendInPlace } from "./shared/common.js";
import { on, one } from "./shared/dom.js";
import { connect } from "./shared/socket.js";

const live = document.getElementById("live");
if (live) connect("./host/socket", {});

on("submit", "form:has(> .fault[data-text]):not([data-in-place])", async (form, event) => {
  const button = event.submitter ?? one("button", form);
  // What a slip of the finger must not do takes a second press.
  if (button.dataset.sure && button.toggleAttribute("data-ui-armed")) event.preventDefault();
  else if ((await sendInPlace(form, event)) && !live?.contains(form) && form.isConnected) location.assign("./host");
});

on("focusout", "[data-sure]", (button) => button.removeAttribute("data-ui-armed"));
