// A tool's page. The server keeps no upload, so the form is sent in place and remembered here. A
// button among the findings, such as the next page's, sends it again, and so does a change of rules.

import "./page.js";
import { on, one } from "./shared/dom.js";

const form = /** @type {HTMLFormElement} */ (one("#tool-form"));
const picker = /** @type {HTMLInputElement} */ (one('[type="file"]', form));
/** @type {FormData | undefined} what the findings were read from */
let source;
/** @type {File | undefined} the chosen file, until a text is typed in its place */
let file;
let latest = 0;

on("input", "#pasted", () => {
  file = undefined;
});

on("change", '#tool-form [type="radio"]', () => source && form.requestSubmit());

on("submit", "#tool-form", async (_, event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const again = button?.closest(".findings") ? button : undefined;
  const fields = (again && source) ?? new FormData(form);
  if (again) fields.set(again.name, again.value);
  file = picker.files?.[0] ?? file;
  picker.value = ""; // so that choosing the same file again is a change
  if (file && !again) fields.set("file", file);

  const request = ++latest;
  const { html, fault } = await read(fields);
  if (request !== latest) return;
  one(".fault", form).textContent = fault;
  if (fault) one(".fault", form).scrollIntoView({ block: "nearest" });
  if (fault && again) return;
  source = fields;
  showName(fields.get("file"));
  showFindings(html, again?.dataset.turn);
});

/** @param {FormData} fields */
async function read(fields) {
  form.setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(`${form.action}?part=findings`, { method: "POST", body: fields });
    if (reply.ok) return { html: await reply.text(), fault: "" };
    return { html: "", fault: String((await reply.json()).message) };
  } catch {
    return { html: "", fault: one("#settings .fault").dataset.text ?? "" };
  } finally {
    form.removeAttribute("aria-busy");
  }
}

/** @param {FormDataEntryValue | null} sent */
function showName(sent) {
  const line = one("#tool-source");
  line.textContent = (sent instanceof File && sent.name) || (line.dataset.text ?? "");
}

/**
 * @param {string} html is empty if there are none
 * @param {string} [turn] names the button that keeps the focus
 */
function showFindings(html, turn) {
  document.querySelector(".findings")?.remove();
  if (!html) return;
  const findings = Object.assign(document.createElement("section"), { className: "card findings", tabIndex: -1 });
  findings.append(document.createRange().createContextualFragment(html));
  form.before(findings);
  history.replaceState(null, "", form.action); // so that a link to one of the findings loads nothing
  const focused = findings.querySelector(`[data-turn="${turn}"]:enabled`) ?? findings;
  /** @type {HTMLElement} */ (focused).focus({ preventScroll: true });
  scrollTo(0, 0);
}
