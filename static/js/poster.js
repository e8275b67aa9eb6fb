// The poster follows its form, so that what is printed has the Wi-Fi that was typed.

import { all, on, one } from "./shared/dom.js";
import { markSent } from "./shared/double-tap.js";

const form = /** @type {HTMLFormElement} */ (one(".poster-desk form"));
const fault = one(".fault", form);
/** Whether the poster shows what the form holds, once the latest redrawing has ended. */
let current = Promise.resolve(true);

/** Has the server draw the poster again, and reports whether it took the form. */
async function redraw() {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  try {
    const reply = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    fault.textContent = one(".poster-desk .fault", page).textContent;
    const [shown, drawn] = [one(".poster ol"), one(".poster ol", page)];
    if (!shown.isEqualNode(drawn)) shown.replaceWith(drawn);
    await Promise.all(/** @type {HTMLImageElement[]} */ (all(".poster img")).map((image) => image.decode()));
    return reply.ok;
  } catch {
    fault.textContent = fault.dataset.text ?? "";
    return false;
  }
}

on("change", ".poster-desk form", () => {
  current = current.then(redraw);
});

on("submit", ".poster-desk form", (_, event) => {
  event.preventDefault();
  current = current.then(redraw);
});

// A phone may not take the focus from a field when a button is tapped, and then sends no change.
on("click", "[data-print]", async () => {
  markSent();
  current = current.then(redraw);
  if (await current) print();
});
