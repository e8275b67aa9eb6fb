// The lobby's lists follow the rooms as they come and go.

import "./page.js";
import { keepSteady } from "./lobby/steady.js";
import { syncClocks } from "./shared/clocks.js";
import { all } from "./shared/dom.js";
import { connect } from "./shared/socket.js";

let times = "";

/** @param {number} receivedAt */
function refresh(receivedAt) {
  // The reader's own rooms come apart from the other lists, whose patches do not renew their times.
  const now = all("#own [data-left]").reduce((text, { dataset }) => `${text} ${dataset.left}`, "");
  if (now !== times) syncClocks(receivedAt);
  times = now;
  // Every reader gets the same list of who is here, so each takes themselves off it.
  document.getElementById(`here-${document.body.dataset.reader}`)?.setAttribute("data-ui-self", "");
  keepSteady();
}

connect("./lobby/socket", { patched: refresh });
refresh(performance.now());
