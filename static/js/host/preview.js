// Reads a word list again whenever its text or its layout is changed, without leaving the page.

import { all, on, one } from "../shared/dom.js";

/** How long typing must pause before the list is read, in milliseconds. */
const pause = 400;
let timer = 0;
let latest = new AbortController();

on("input", "#draft :is(textarea, #layout input)", (field) => {
  clearTimeout(timer);
  latest.abort();
  timer = setTimeout(readAgain, field.matches('[type="radio"]') ? 0 : pause);
});

async function readAgain() {
  const form = /** @type {HTMLFormElement} */ (one("#draft"));
  latest = new AbortController();
  try {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form), signal: latest.signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const reading = page.getElementById("reading");
    if (reading) show(reading);
  } catch {
    // The old reading stays, and the server saves no other.
  }
}

/**
 * Keeps the focus, the unticked rows and the open controls.
 * @param {HTMLElement} reading
 */
function show(reading) {
  const { name, value, type, selectionStart } = /** @type {HTMLInputElement} */ (document.activeElement);
  const unticked = new Set(all("#words input:not(:checked)").map((box) => box.getAttribute("name")));
  const inputs = /** @type {HTMLInputElement[]} */ (all("input", reading));
  for (const box of inputs) if (box.type === "checkbox") box.checked = !unticked.has(box.name); // as of now
  if (document.querySelector("#layout[open]")) one("#layout", reading).setAttribute("open", "");
  one("#reading").replaceWith(reading);
  reading.dispatchEvent(new Event("input", { bubbles: true })); // shows the fields that depend on others
  const focused = inputs.find((input) => input.name === name && (type !== "radio" || input.value === value));
  focused?.focus({ preventScroll: true });
  if (type === "text") focused?.setSelectionRange(selectionStart, selectionStart);
}
