// The big screen. Nobody touches it, so it scrolls its boards and switches their tabs itself.

import { syncClocks } from "./shared/clocks.js";
import { all, one } from "./shared/dom.js";
import { connect } from "./shared/socket.js";
import { followScene } from "./tv/scenes.js";

const tabTime = 10_000;

function showNewestRows() {
  for (const list of all("[data-scrolls]")) {
    const row = all("[data-played]", list).at(-1);
    list.scrollTop = row ? row.offsetTop + row.offsetHeight - list.clientHeight : 0;
  }
}

function turnTabs() {
  for (const tabs of all('.board [role="radiogroup"]')) {
    const other = tabs.querySelector("input:not(:checked)");
    if (other instanceof HTMLInputElement) other.checked = true;
  }
}

// Only a secure origin, such as localhost, may keep the display on. Elsewhere that is left to the host.
function stayAwake() {
  navigator.wakeLock?.request().catch(() => {});
}

connect(`${location.pathname}/socket`, {
  patched(receivedAt) {
    syncClocks(receivedAt);
    showNewestRows();
    followScene(receivedAt);
    document.documentElement.toggleAttribute("data-gentle", "gentle" in one("#live").dataset);
  },
});
setInterval(turnTabs, tabTime);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
