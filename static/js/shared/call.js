// Shows that the reader is wanted, on this page or elsewhere, and follows a call that needs no answer.

import { showCallInTab, startAlert, stopAlert } from "./attention.js";
import { pauseTaps } from "./banners.js";
import { syncCallClock } from "./clocks.js";
import { sendInPlace } from "./common.js";
import { on, one } from "./dom.js";
import { patch } from "./morph.js";
import { drafts } from "./storage.js";

/** A match that begins within so many milliseconds of the reader's own tap or key needs no alert. */
const attentiveTime = 1000;

/** Matches something while the reader is in the middle of a match. */
const inPlay = '[data-phase="playing"] #typed-move, #state[data-due]';

const banner = one("#call");
let touchedAt = -Infinity;
/** A ready check that the page opens with is new to the reader. */
let page = { ...pageState(), ready: false };
/** What this page has called the reader for, until they touch it. */
let ownCall = "";

function pageState() {
  const match = document.querySelector('#state:not([data-seat="spectator"])')?.getAttribute("data-match");
  return {
    waiting: match === "0",
    playing: Number(match) > 0,
    ready: Boolean(document.querySelector("#ready button")),
  };
}

/** Alerts the reader if a patch has brought their opponent or a ready check, or if a call has brought them here. */
export function noticeCalls() {
  const before = page;
  page = pageState();
  if (document.querySelector(inPlay)) document.getElementById("introduction")?.remove();
  const brought = drafts.load("brought to") === location.pathname;
  if (brought) drafts.save("brought to", null);
  const begun = page.playing && (brought || (before.waiting && performance.now() - touchedAt > attentiveTime));
  if (begun) ownCall = one("#banners").dataset.begun ?? "";
  if (begun || (page.ready && !before.ready)) startAlert();
  refresh();
}

function refresh() {
  const words = banner.hidden ? "" : banner.querySelector("[data-call]")?.firstChild?.textContent?.trim();
  showCallInTab(words || ownCall);
  if (!words && !ownCall && !page.ready) stopAlert();
}

function acknowledge() {
  touchedAt = performance.now();
  ownCall = "";
  stopAlert();
  refresh();
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, acknowledge, true);

/** Names the call that is shown, whatever its countdown says. */
function shownCall() {
  return banner.querySelector("[data-call]")?.getAttribute("data-call") ?? "";
}

/**
 * @param {string} html
 * @param {number} receivedAt
 */
export function showCall(html, receivedAt) {
  const before = shownCall();
  patch(html);
  syncCallClock(receivedAt);
  const call = shownCall();
  const link = banner.querySelector("a");
  banner.hidden = link?.pathname === location.pathname || drafts.load("put away") === call;
  refresh();
  if (!call) return;
  // A call is followed once, so that whoever leaves again is not brought back.
  const follows = link && "follow" in link.dataset && drafts.load("followed") !== call;
  if (follows) drafts.save("followed", call);
  if (banner.hidden || call === before) return;
  pauseTaps(); // it may have taken the place of another call
  startAlert();
  // Someone in the middle of a match is told, and not dragged away.
  if (!follows || document.querySelector(inPlay)) return;
  drafts.save("brought to", link.pathname); // leaving cuts the alert short
  location.assign(link.href);
}

/** Takes the call down, for a socket that starts afresh and says only what there is. */
export function clearCall() {
  banner.replaceChildren();
  refresh();
}

on("click", "#call [data-put-away]", () => {
  drafts.save("put away", shownCall());
  banner.hidden = true;
  refresh();
});

// A call that leads nowhere is only news, and is not repeated on the next page.
addEventListener("pagehide", () => {
  if (shownCall() && !banner.querySelector("a, form")) drafts.save("put away", shownCall());
});

// The server takes the call down once it has the answer.
on("submit", '#call [action$="decline"]', (form, event) => sendInPlace(form, event, document.createElement("p")));
