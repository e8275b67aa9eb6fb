// The tournaments' pages and the leaderboard: they stay current, and call a player to their table.

import "./page.js";
import { buzz, showDue, sound } from "./attention.js";
import { syncClocks } from "./clocks.js";
import { all, on, one } from "./dom.js";
import { connect } from "./socket.js";

/** An unanswered call rings again this often. */
const ringTime = 5000;

const { socket = "", guest } = one("main").dataset;
const title = document.title;
/** Someone who comes here from a running match has come to look, and is not sent back. */
const knownTable = tableLink();
let ringing = 0;
let leaving = false;

function tableLink() {
  return document.querySelector("#to-table")?.getAttribute("href");
}

function ring() {
  sound("notify");
  buzz();
}

/** @param {number} receivedAt */
function refresh(receivedAt) {
  syncClocks(receivedAt);
  for (const row of all("[data-player]")) row.toggleAttribute("data-ui-own", row.dataset.player === guest);

  const [ready] = all("#ready button");
  showDue(Boolean(ready));
  document.title = ready ? `${one("#duty h2").textContent} · ${title}` : title;
  if (ready && !ringing) {
    ring();
    ringing = setInterval(ring, ringTime);
    ready.focus();
  } else if (!ready) {
    clearInterval(ringing);
    ringing = 0;
  }

  const table = tableLink();
  if (table && table !== knownTable && !leaving) {
    leaving = true;
    location.assign(table);
  }
}

// A form does not load the page again, which would lose the browser's leave to make a sound.
on("submit", "main form", async (element, event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (element);
  const fault = one("#fault");
  const body = new URLSearchParams(
    [...new FormData(form, event.submitter)].map(([name, value]) => [name, String(value)]),
  );
  fault.textContent = "";
  try {
    const reply = await fetch(form.action, {
      method: "POST",
      body,
      redirect: "manual",
      headers: { Accept: "application/json" },
    });
    if (reply.type === "opaqueredirect") form.closest("details")?.removeAttribute("open");
    else fault.textContent = (await reply.json()).message;
  } catch {
    fault.textContent = fault.dataset.text ?? "";
  }
});

on("click", "#fault", (fault) => fault.replaceChildren());

// Coming back from one table, the page must be able to leave for the next.
addEventListener("pageshow", (event) => event.persisted && location.reload());

refresh(performance.now());
connect(socket, { patched: refresh });
