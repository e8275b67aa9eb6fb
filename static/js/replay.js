// A replay's page. It has no socket, and fetches each position as it is asked for.

import "./shared/common.js";
import { loadGameScript, newGameScript } from "./play/game-script.js";
import { announce, notice } from "./play/notices.js";
import { enableSteps } from "./room/steps.js";
import { all, one } from "./shared/dom.js";
import { patch } from "./shared/morph.js";

const gameScript = newGameScript(() => Promise.resolve({ type: "refused" }));
/** How long a page whose review is pending waits before it asks again, in milliseconds. */
const pollPause = 1000;
/** The address of the position asked for last. */
const address = new URL(location.href);
let latest = 0;
let poll = 0;

const syncSteps = enableSteps(async (ply) => {
  address.searchParams.set("ply", String(ply));
  const outcome = await load();
  if (outcome === "failed") notice(one("#settings .fault").dataset.text ?? "");
  if (outcome === "shown") announceText("#sentence, #advice");
});

/** Fetches the position, and shows it unless another has been asked for meanwhile. */
async function load() {
  clearTimeout(poll);
  const request = ++latest;
  const html = await fetch(`${address}&part`)
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => "");
  if (request !== latest) return "overtaken";
  if (html) {
    patch(html);
    history.replaceState(null, "", address);
  }
  sync();
  return html ? "shown" : "failed";
}

/** @param {string} selector */
function announceText(selector) {
  announce(all(selector).reduce((said, part) => `${said} ${part.textContent}`, ""));
}

function isPending() {
  return all("#coach[data-pending]").length > 0;
}

async function askCoachAgain() {
  if ((await load()) === "shown" && !isPending()) announceText("#advice");
}

function sync() {
  gameScript.sync();
  syncSteps();
  if (isPending()) poll = setTimeout(askCoachAgain, pollPause);
}

loadGameScript().then(() => {
  sync();
  document.body.dataset.uiReady = "";
});
