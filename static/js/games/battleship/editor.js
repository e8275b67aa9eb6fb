// The fleet editor. A tap and Enter do the same to a square, so the keyboard needs only R and Escape.

import { announce, messagesOf } from "../../play/notices.js";
import { newUndoStack } from "../../play/undo.js";
import { all, isElsewhere, on, one } from "../../shared/dom.js";
import * as draft from "./fleet.js";
import { readFleet } from "./paste.js";

/** @typedef {import("./fleet.js").Ship} Ship */
/** @typedef {import("./fleet.js").Square} Square */

const cell = '#dock [role="gridcell"]';

/**
 * @param {import("../../play/board-api.js").BoardApi} api
 * @param {HTMLElement} editor
 * @param {AbortSignal} signal
 */
export function openEditor(api, editor, signal) {
  const [cells, hulls] = [all(cell), all(".ship", editor)];
  const lengths = hulls.map((hull) => Number(hull.dataset.length));
  const say = messagesOf(editor);
  const dialog = /** @type {HTMLDialogElement} */ (one("dialog", editor));
  const field = /** @type {HTMLTextAreaElement} */ (one("textarea", editor));
  const steps = newUndoStack(api.draft, one('[data-tool="undo"]', editor), () => draft.randomFleet(lengths));
  let fleet = steps.current();
  let held = -1;
  /** @type {{index: number, ship: Ship, x: number, y: number} | undefined} */
  let grip;
  let dragged = false;

  const clashing = () => editor.hasAttribute("data-ui-clash");
  const squareOf = (/** @type {HTMLElement} */ element) => draft.squareAt(cells.indexOf(element));

  /** @param {Square} square where ships overlap, the held one is on top */
  function shipAt(square) {
    const under = fleet.map((ship) => draft.covers(ship, square));
    return under[held] ? held : under.lastIndexOf(true);
  }

  function show() {
    const contacts = fleet.map((a) => fleet.flatMap((b) => (a !== b && draft.contact(a, b)) || []));
    fleet.forEach(({ x, y, down }, i) => {
      hulls[i]?.style.setProperty("translate", `${x}px ${y}px`);
      hulls[i]?.style.setProperty("rotate", down ? "90deg" : "0deg");
      hulls[i]?.toggleAttribute("data-ui-held", i === held);
      hulls[i]?.toggleAttribute("data-ui-clash", Boolean(contacts[i]?.length));
    });
    const sparks = contacts.flat().map(({ x, y }) => `M${x - 0.18} ${y - 0.18}l.36 .36m0-.36l-.36 .36`);
    one(".clashes", editor).setAttribute("d", sparks.join(""));
    editor.toggleAttribute("data-ui-clash", sparks.length > 0);
    one('[data-tool="confirm"]').setAttribute("aria-disabled", String(clashing()));
    cells.forEach((element, index) => {
      const square = draft.squareAt(index);
      const i = shipAt(square);
      const says = [draft.nameOf(square), say(i < 0 ? "water" : "ship", { length: lengths[i] })];
      if (i >= 0 && i === held) says.push(say("held"));
      if (contacts[i]?.length) says.push(say("clash"));
      element.setAttribute("aria-label", says.join(", "));
      element.toggleAttribute("data-ui-ship", i >= 0);
    });
  }

  /** @param {Ship} ship what the held one becomes */
  function put(ship) {
    fleet[held] = ship;
    steps.record(fleet);
    show();
    api.notice("");
    const lies = say("lies", { from: draft.nameOf(ship), to: draft.nameOf(draft.endOf(ship)) });
    announce(clashing() ? `${lies} ${say("clash")}` : lies);
  }

  /**
   * @param {Ship[]} ships
   * @param {string} [news] names the message to announce
   */
  function replace(ships, news = "shuffled") {
    [fleet, held] = [ships, -1];
    steps.record(fleet);
    show();
    api.notice("");
    announce(say(clashing() ? "clash" : news));
  }

  function turn() {
    const ship = fleet[held];
    if (ship) put(draft.turned(ship, ship));
    else api.notice(say("pick"));
  }

  /** @param {HTMLElement} element */
  function tap(element) {
    const square = squareOf(element);
    const index = shipAt(square);
    const again = index === held;
    if (index >= 0) held = index;
    const ship = fleet[held];
    if (!ship) api.notice(say("pick"));
    else if (index < 0) put(draft.moved(ship, square));
    else put(again ? draft.turned(ship, square) : ship);
  }

  /** @type {(element: HTMLElement, event: PointerEvent) => void} */
  function grab(element, { isPrimary, button, clientX: x, clientY: y }) {
    if (!isPrimary || button !== 0) return;
    const index = shipAt(squareOf(element));
    const ship = fleet[index];
    [grip, dragged] = [ship && { index, ship, x, y }, false];
  }

  /** @param {PointerEvent} event */
  function drag({ isPrimary, clientX, clientY }) {
    if (!grip || !isPrimary) return;
    const step = one(".squares", editor).clientWidth / draft.side;
    const [right, down] = [Math.round((clientX - grip.x) / step), Math.round((clientY - grip.y) / step)];
    dragged ||= right !== 0 || down !== 0;
    if (!dragged) return;
    held = grip.index;
    fleet[held] = draft.moved(grip.ship, { x: grip.ship.x + right, y: grip.ship.y + down });
    show();
  }

  /** @param {PointerEvent} event */
  function drop({ isPrimary }) {
    if (!isPrimary) return;
    const ship = fleet[held];
    if (grip && dragged && ship) put(ship);
    grip = undefined;
  }

  /** A fault shows beside the text, so that it can be mended. */
  async function readRows() {
    const read = await readFleet(field.value).catch(() => say("unreachable"));
    if (signal.aborted) return;
    one(".fault", editor).textContent = typeof read === "string" ? read : "";
    if (typeof read === "string") {
      if (!dialog.open) dialog.showModal();
      return;
    }
    field.value = "";
    dialog.close();
    replace(read);
  }

  /** @param {HTMLElement} source */
  function confirm(source) {
    if (clashing()) api.notice(say("clash"));
    else api.play(draft.placement(fleet), { source });
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (isElsewhere(event)) return;
    if (event.code === "KeyR") turn();
    if (event.key === "Escape") {
      held = -1;
      show();
    }
  }

  /** @param {ClipboardEvent} event */
  function paste({ target, clipboardData }) {
    if (target instanceof Element && target.closest("input, dialog")) return;
    field.value = (clipboardData?.getData("text") ?? "").slice(0, field.maxLength);
    readRows();
  }

  /** @type {(form: HTMLElement, event: SubmitEvent) => void} */
  function submit(_, event) {
    event.preventDefault();
    readRows();
  }

  // A drag may end in a click. One that comes from a key has no detail.
  on("click", cell, (element, { detail }) => (dragged && detail) || tap(element), signal);
  on("pointerdown", cell, grab, signal);
  on("click", '[data-tool="turn"]', turn, signal);
  on("click", '[data-tool="shuffle"]', () => replace(draft.randomFleet(lengths)), signal);
  on("click", '[data-tool="undo"]', () => steps.undo() && replace(steps.current(), "undone"), signal);
  on("click", '[data-tool="confirm"]', confirm, signal);
  on("submit", "#fleet-rows", submit, signal);
  document.addEventListener("pointermove", drag, { signal });
  document.addEventListener("pointerup", drop, { signal });
  document.addEventListener("pointercancel", drop, { signal });
  document.addEventListener("keydown", press, { signal });
  document.addEventListener("paste", paste, { signal });
  show();
}
