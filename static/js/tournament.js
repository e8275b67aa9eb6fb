// The tournaments' pages and the leaderboard: they stay current, and call a player to their table.

import "./page.js";
import { buzz, showDue, sound } from "./shared/attention.js";
import { syncClocks } from "./shared/clocks.js";
import { sendInPlace } from "./shared/common.js";
import { all, on, one } from "./shared/dom.js";
import { connect } from "./shared/socket.js";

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

// A form does not load the page again, which would lose the browser's permission to make a sound.
on("submit", "main form", async (form, event) => {
  const fault = one("#fault");
  fault.textContent = "";
  if (!(await sendInPlace(form, event, fault))) return;
  form.closest("details")?.removeAttribute("open");
  /** @type {HTMLFormElement} */ (form).reset();
});

on("change", ".confirmed", (form) => one(".sure", form).scrollIntoView({ block: "nearest" }));

on("click", "#fault", (fault) => fault.replaceChildren());

// A refusal that came in the address is shown once, and not again after a reload.
if (new URLSearchParams(location.search).has("refused")) history.replaceState(null, "", location.pathname);

// Coming back from one table, the page must be able to leave for the next.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A bracket that is too wide for the screen starts at its final.
for (const bracket of all(".bracket")) bracket.scrollLeft = bracket.scrollWidth;

refresh(performance.now());
connect(socket, { patched: refresh });
