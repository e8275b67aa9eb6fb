// Shows the end of a match for a moment. A touch or a key puts it away, and still does what it would.

import { one } from "../shared/dom.js";

const showTime = 3700;
let timer = 0;

export function showEnding() {
  hideEnding();
  one("#ending").dataset.uiShown = "";
  timer = setTimeout(hideEnding, showTime);
}

export function hideEnding() {
  clearTimeout(timer);
  delete one("#ending").dataset.uiShown;
}

addEventListener("pointerdown", hideEnding);
addEventListener("keydown", hideEnding);
