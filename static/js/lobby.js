// The lobby's lists follow the rooms as they come and go.

import "./page.js";
import { keepSteady } from "./lobby/steady.js";
import { connect } from "./shared/socket.js";

function refresh() {
  // Every reader gets the same list of who is here, so each takes themselves off it.
  document.getElementById(`here-${document.body.dataset.reader}`)?.setAttribute("data-ui-self", "");
  keepSteady();
}

connect("./lobby/socket", { patched: refresh });
refresh();
