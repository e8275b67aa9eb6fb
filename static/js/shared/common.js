// What every page does: dialogs, forms and copying.

import { all, on, one } from "./dom.js";
import { markSent } from "./double-tap.js";
import { preferences } from "./storage.js";

on("click", "[data-open]", (button) => {
  /** @type {HTMLDialogElement} */ (one(`#${button.dataset.open}`)).showModal();
});

on("click", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const box = dialog.getBoundingClientRect();
  const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  if (target === dialog && outside) /** @type {HTMLDialogElement} */ (dialog).close();
});

// A LAN address has no clipboard API. The old command works there, and where it does not, the
// link is at least left selected.
on("click", "[data-copy]", (button) => {
  const link = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  link.focus();
  link.setSelectionRange(0, link.value.length);
  if (document.execCommand("copy")) one("span", button).textContent = button.dataset.copy ?? "";
});

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * Sends a form without leaving the page, and reports whether it was taken. A refusal shows inside
 * the form, so that nothing typed is lost.
 * @param {HTMLElement} element
 * @param {SubmitEvent} event
 * @param {HTMLElement} [fault] shows the refusal instead
 */
export async function sendInPlace(element, event, fault = one(".fault", element)) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (element);
  const body = fieldsOf(form);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.name) body.append(button.name, button.value);
  markSent();
  try {
    const reply = await fetch(form.action, { method: "POST", body, redirect: "manual" });
    fault.textContent = reply.status >= 400 ? (await reply.json()).message : "";
    return reply.status < 400;
  } catch {
    fault.textContent = fault.dataset.text ?? "";
    return false;
  }
}

on("submit", "form[data-in-place]", async (form, event) => {
  if (await sendInPlace(form, event)) location.reload();
});

// A suggested name is there to be typed over.
on("focusin", "#new-name", (field) => /** @type {HTMLInputElement} */ (field).select());

/** @type {HTMLFormElement | undefined} */
let unsentIntroduction;

on("input", "#introduction", (form) => {
  unsentIntroduction = /** @type {HTMLFormElement} */ (form);
});

// Whoever types a name and then presses another button, such as Join, means to keep that name.
on("click", "a, button", (control) => {
  const form = unsentIntroduction;
  unsentIntroduction = undefined;
  if (!form?.isConnected || form.contains(control)) return;
  // After a failure, the next page asks again.
  fetch(form.action, { method: "POST", body: fieldsOf(form), redirect: "manual", keepalive: true }).catch(() => {});
});

/** How long a form that is leaving the page is not sent again, in milliseconds. Its load may have been stopped. */
const leavingTime = 5000;
let leavingUntil = 0;

// However slow the answer, an impatient tap makes no second room or tournament.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || !(event.target instanceof Element && event.target.matches('[method="post"]'))) return;
  if (Date.now() < leavingUntil) event.preventDefault();
  else leavingUntil = Date.now() + leavingTime;
});
addEventListener("pageshow", () => {
  leavingUntil = 0;
});

for (const choice of /** @type {HTMLInputElement[]} */ (all("[data-preference] input"))) {
  if (preferences.load(choice.name) === choice.value) choice.checked = true;
  choice.addEventListener("change", () => preferences.save(choice.name, choice.value));
}
