// A quiz's page: it turns taps into commands, and keeps everything else in step with the patches.

import "./shared/common.js";
import { dropAim } from "./play/aim.js";
import { keepSuspense, openRoom, roomState } from "./play/commands.js";
import { enableControls } from "./play/controls.js";
import { syncCover } from "./play/cover.js";
import { keepFocus } from "./play/focus.js";
import { loadGameScript, newGameScript } from "./play/game-script.js";
import { announce, notice } from "./play/notices.js";
import { syncCountdown } from "./quiz/countdown.js";
import { buzz, showDue, sound } from "./shared/attention.js";
import { all, on, one } from "./shared/dom.js";

const { command, resumed } = openRoom(patched, { kind: "quizzes", matchField: "round", beforePatch });
const gameScript = newGameScript(command);
let state = quizState();
/** A browser does not ask again for a script that it failed to load. */
let scriptFailed = false;

function quizState() {
  const room = roomState();
  const { phase } = one("#own").dataset;
  const clock = document.querySelector("#countdown .clock");
  const stage = `${room.match} ${phase} ${room.key}`;
  return {
    ...room,
    stage,
    sentence: one("#sentence").textContent ?? "",
    time: [stage, room.turn, clock?.getAttribute("data-left"), clock?.hasAttribute("data-ticking")].join(),
    next: document.querySelector("#next-quiz")?.getAttribute("href"),
  };
}

/** @param {string[]} html */
async function beforePatch(html) {
  const scene = one("#board > .scene");
  const next = / id=["'](scene-[^"']*)/.exec(html.join())?.[1];
  // After a time offline, one round's board may follow another's, and must keep nothing of it.
  if (next && next !== scene.id) scene.replaceChildren();
  else await keepSuspense(html);
}

/** @param {number} receivedAt */
function patched(receivedAt) {
  if (scriptFailed) location.reload();
  const before = state;
  state = quizState();
  if (state.next && !before.next) location.assign(state.next);
  const staged = state.stage !== before.stage;
  const moved = state.turn !== before.turn;
  if (staged || moved || state.due !== before.due) {
    notice("");
    dropAim();
  }
  if (staged) one("#pane").scrollTop = 0;
  if (staged || moved) sound(state.event);
  if (staged || moved || state.sentence !== before.sentence) announce(state.sentence);
  if (state.due && !before.due) {
    buzz();
    if (staged) for (const dialog of all("#invite, #help")) /** @type {HTMLDialogElement} */ (dialog).close();
  }
  if (state.game !== before.game) {
    loadGameScript().then(gameScript.sync, () => {
      scriptFailed = true;
    });
  }
  if (state.time !== before.time) syncCountdown(receivedAt, state.due);
  sync();
}

function sync() {
  document.title = `${one("h1").textContent} · ${state.room}`;
  showDue(state.due);
  syncCover();
  gameScript.sync();
  for (const line of all(`[data-player="${document.body.dataset.reader}"]`)) line.dataset.uiOwn = "";
  keepFocus();
}

on("click", "#type-move", (button) => {
  const open = button.getAttribute("aria-expanded") !== "true";
  button.setAttribute("aria-expanded", String(open));
  if (open) one("#typed-move input").focus();
});

on("input", "#find-player", (field) => {
  const wanted = /** @type {HTMLInputElement} */ (field).value.trim().toLowerCase();
  for (const name of all("#removable bdi")) {
    name.parentElement?.toggleAttribute("data-ui-unwanted", !name.textContent?.toLowerCase().includes(wanted));
  }
});

syncCountdown(performance.now(), state.due);
sync();
enableControls(gameScript, resumed, async (button) => {
  const reply = await command(String(button.command), { phase: button.onlyIn, guest: button.guest });
  delete button.uiArmed;
  // A refusal shows behind the dialog.
  if ("closes" in button || reply.message) /** @type {HTMLDialogElement | undefined} */ (all("#lead")[0])?.close();
  return reply;
});
