// A room's page: it turns taps into commands, and keeps everything else in step with the patches.

import "./shared/common.js";
import { dropAim } from "./play/aim.js";
import { openRoom, roomState } from "./play/commands.js";
import { enableControls } from "./play/controls.js";
import { syncCover } from "./play/cover.js";
import { keepFocus } from "./play/focus.js";
import { newGameScript } from "./play/game-script.js";
import { announce, notice } from "./play/notices.js";
import { commandOf, enableAudience } from "./room/audience.js";
import { enableChat } from "./room/chat.js";
import { hideEnding, showEnding } from "./room/ending.js";
import { enableSteps, showSidePanel } from "./room/steps.js";
import { buzz, showDue, sound } from "./shared/attention.js";
import { syncClocks } from "./shared/clocks.js";
import { all, one } from "./shared/dom.js";

const { command, look, resumed } = openRoom(patched);
const gameScript = newGameScript(command);
const syncChat = enableChat(command, resumed);
const syncAudience = enableAudience(command);
const syncSteps = enableSteps((ply, latest) => look(latest ? -1 : ply));
let state = roomState();
let asked = "";

/** @param {number} receivedAt */
function patched(receivedAt) {
  const before = state;
  state = roomState();
  if (state.game !== before.game) {
    location.reload(); // pairing for any game settled on another
    return;
  }
  if (state.next && !before.next) {
    location.replace(state.next);
    return;
  }
  const begun = state.match !== before.match;
  const moved = state.plies !== before.plies;
  const ended = state.result !== before.result && !begun;
  if (begun) {
    for (const dialog of all("#invite, #games")) /** @type {HTMLDialogElement} */ (dialog).close();
    showSidePanel(false);
    hideEnding();
  }
  if (ended) showEnding();
  if (begun || moved || ended || state.shown !== before.shown) {
    notice("");
    dropAim();
    announce(one("#sentence").textContent ?? "");
  }
  if (begun) sound("notify");
  else if (ended) sound(state.result);
  else if (moved) sound(state.event);
  if (state.due && !before.due) {
    if (!begun) sound("turn");
    buzz();
  }
  const asking = document.querySelector("[data-announce]")?.textContent ?? "";
  if (asking && asking !== asked) {
    announce(asking);
    sound("notify");
  }
  asked = asking;
  sync(receivedAt);
}

/** @param {number} receivedAt */
function sync(receivedAt) {
  document.title = state.title;
  showDue(state.due);
  syncClocks(receivedAt);
  syncCover();
  gameScript.sync();
  syncSteps();
  syncChat();
  syncAudience();
  keepFocus();
}

sync(performance.now());
enableControls(gameScript, resumed, (data) => {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#games"))?.close();
  return command(...commandOf(data));
});
