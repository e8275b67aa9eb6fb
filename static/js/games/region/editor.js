// The setter's editor: figures side by side at one scale, of which one is selected and resized.

import { announce, messagesOf } from "../../play/notices.js";
import { newUndoStack } from "../../play/undo.js";
import { all, one } from "../../shared/dom.js";
import { breaches, kindOf, letter, measure, randomFigure, randomRegion, tenths, written } from "./figures.js";

/** @typedef {import("./figures.js").Figure} Figure */

/**
 * @param {import("../../play/board-api.js").BoardApi} api
 * @param {HTMLElement} editor takes its listeners with it when it leaves the page
 */
export function openEditor(api, editor) {
  /** @type {import("./figures.js").Limits} */
  const limits = JSON.parse(String(editor.dataset.limits));
  const say = messagesOf(editor);
  const sheet = one(".specimens", editor);
  const file = /** @type {HTMLInputElement} */ (one('[type="file"]', editor));
  const steps = newUndoStack(api.draft, one('[data-tool="undo"]', editor), randomRegion);
  let figures = steps.current();
  let selected = 0;
  const rows = () => all(".length:not([hidden])", editor);
  /** @type {(row: Element) => HTMLInputElement} */
  const slider = (row) => one("input", row);

  /** Ends a step. A refusal of the figures as they were no longer holds. */
  function commit() {
    if (steps.record(figures)) api.notice("");
    show();
  }

  function show() {
    selected = Math.max(0, Math.min(selected, figures.length - 1));
    const found = breaches(figures, limits);
    showFigures(found.flatMap(({ at }) => at));
    const figure = figures[selected] ?? [];
    for (const row of all(".length", editor)) row.hidden = row.dataset.for !== kindOf(figure);
    for (const [i, row] of rows().entries()) {
      slider(row).value = String(figure[i]);
      one("b", row).textContent = written(Number(figure[i]));
    }
    const [a, b] = found[0]?.at ?? [];
    const verdict = one(".verdict p", editor);
    const text = say(found[0]?.word ?? "advice", { a, b, have: figures.length });
    if (verdict.textContent !== text) verdict.textContent = text;
    verdict.classList.toggle("fault", found.length > 0);
  }

  /** @param {string[]} unfair */
  function showFigures(unfair) {
    const { content } = /** @type {HTMLTemplateElement} */ (one("template", editor));
    for (const spare of all("button", sheet).slice(figures.length)) spare.remove();
    for (const [i, figure] of figures.entries()) {
      if (!sheet.children[i + 1]) sheet.append(one("button", content).cloneNode(true));
      const button = /** @type {HTMLElement} */ (sheet.children[i + 1]);
      const { area, path } = measure(figure);
      button.dataset.at = one("b", button).textContent = letter(i);
      one(".hidden", button).textContent =
        `${letter(i)}: ${say(kindOf(figure))}, ${say("area", { area: written(area) })}`;
      button.ariaPressed = String(i === selected);
      button.toggleAttribute("data-unfair", unfair.includes(letter(i)));
      one("small", button).textContent = written(area);
      one("svg", button).dataset.kind = kindOf(figure);
      one("path", button).setAttribute("d", path);
    }
    const span = Math.max(6, ...figures.map((figure) => measure(figure).length));
    for (const svg of all("svg", sheet)) svg.setAttribute("viewBox", `${-span / 2} ${-span / 2} ${span} ${span}`);
    sheet.style.setProperty("--narrow", String(Math.ceil(Math.sqrt(figures.length + 1))));
    sheet.style.setProperty("--wide", String(Math.ceil(Math.sqrt(2 * (figures.length + 1)))));
  }

  /** @type {(row: HTMLElement, change: (length: number) => number) => void} */
  function resize(row, change) {
    const figure = figures[selected] ?? [];
    const i = rows().indexOf(row);
    let length = Math.min(change(Number(figure[i])), Number(slider(row).max));
    // A side stops just short of flattening its triangle.
    const [a = 0, b] = figure.filter((_, side) => side !== i);
    if (b) length = Math.min(Math.max(length, Math.abs(a - b) + 0.1), a + b - 0.1);
    figure[i] = tenths(length);
  }

  /** @param {string} kind */
  function add(kind) {
    if (figures.length >= limits.most) api.notice(say("count", { have: figures.length + 1 }));
    else selected = figures.push(randomFigure(kind, 4 + 8 * Math.random())) - 1;
  }

  /** @param {Figure[]} others */
  function replace(others) {
    figures = others;
    selected = 0;
    commit();
  }

  function undo() {
    if (!steps.undo()) return;
    figures = steps.current();
    api.notice("");
    announce(say("undone"));
  }

  /** @type {Record<string, (source: HTMLElement) => unknown>} */
  const tools = {
    shuffle: () => replace(randomRegion()),
    load: () => file.click(),
    remove: () => figures.splice(selected, 1),
    undo,
    confirm: (source) => api.play(`set ${figures.map((f) => `${kindOf(f)},${f}`).join(" / ")}`, { source }),
  };

  editor.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (!button) return;
    const { at, by, tool } = button.dataset;
    if (at) selected = all("button", sheet).indexOf(button);
    else if (by) resize(/** @type {HTMLElement} */ (button.parentElement), (length) => length + Number(by) / 10);
    else if (tool) (tools[tool] ?? (() => add(tool)))(button);
    commit();
  });
  for (const row of all(".length", editor)) {
    row.addEventListener("input", () => {
      resize(row, () => slider(row).valueAsNumber);
      show();
    });
    row.addEventListener("change", commit); // a whole drag is one step
  }
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    const button = one('[data-tool="load"]', editor);
    button.dataset.uiPending = "";
    try {
      const { load } = await import("./file.js");
      const problem = await load(chosen, one("dialog", editor), limits, say, replace);
      api.notice(problem);
    } catch {
      api.notice(say("failed"));
    }
    file.value = ""; // so that the same file, once mended, can be chosen again
    delete button.dataset.uiPending;
  });
  show();
}
