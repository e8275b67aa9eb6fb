// A room's page: it turns taps into commands, and keeps everything else in step with the patches.

import "./page.js";
import { syncClocks } from "./clocks.js";
import { openRoom, roomState } from "./commands.js";
import { all, on, one } from "./dom.js";
import { syncGrids } from "./grid.js";
import { drafts } from "./storage.js";
import { newTable } from "./table.js";
import { announce, notice } from "./voice.js";

let shown = roomState();
/** @type {{mount: import("./table.js").Mount} | undefined} */
const game = shown.hasScript ? await import(`./games/${shown.game}.js`) : undefined;
const command = openRoom(patched);

let scene = new AbortController();
let table = newTable(command, scene.signal);
let updateGame = shown.match > 0 ? game?.mount(table) : undefined;
let asked = "";

function patched() {
  const before = shown;
  shown = roomState();
  if (shown.game !== before.game) {
    location.reload(); // pairing for any game settled on another
    return;
  }
  if (shown.match !== before.match) {
    scene.abort();
    scene = new AbortController();
    table = newTable(command, scene.signal);
    updateGame = game?.mount(table);
    for (const invitation of all("dialog#invite")) /** @type {HTMLDialogElement} */ (invitation).close();
  }
  if (shown.match !== before.match || shown.plies !== before.plies || shown.result !== before.result) {
    notice("");
    announce(one("#sentence").textContent ?? "");
  }
  const asking = document.querySelector("[data-announce]")?.textContent ?? "";
  if (asking && asking !== asked) announce(asking);
  asked = asking;
  refresh();
}

function refresh() {
  document.title = shown.title;
  syncClocks();
  updateGame?.();
  syncGrids();
  const covered = drafts.load("covered") === true;
  one("#board").toggleAttribute("data-ui-covered", covered);
  for (const button of all("[data-cover]")) button.setAttribute("aria-pressed", String(covered));
}

on("click", "#board [data-move]", (source) => table.play(String(source.dataset.move), { source }));

on("click", "[data-cover]", (button) => {
  const covered = one("#board").toggleAttribute("data-ui-covered");
  drafts.save("covered", covered);
  button.setAttribute("aria-pressed", String(covered));
});

on("submit", "#typed-move", async (form, event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (one("input", form));
  if (await table.play(field.value)) field.value = "";
});

on("click", "[data-command]", async (button) => {
  if ("uiPending" in button.dataset) return;
  if ("twice" in button.dataset && !("uiArmed" in button.dataset)) {
    button.dataset.uiArmed = "";
    setTimeout(() => delete button.dataset.uiArmed, 4000);
    return;
  }
  button.dataset.uiPending = "";
  const reply = await command(String(button.dataset.command));
  delete button.dataset.uiPending;
  notice(reply.message ?? "");
});

on("click", "#open-notebook", (button) => {
  button.setAttribute("aria-expanded", String(one("#notebook").toggleAttribute("data-ui-open")));
});

refresh();
document.body.dataset.uiReady = "";
