// Loads figures from a file. The server reads it, so that it means here what it does to the calculator.

import { all, one } from "../../shared/dom.js";
import { kindOf, written } from "./figures.js";

/** @typedef {import("./figures.js").Figure} Figure */

/**
 * Hands over a file's figures, or lets the setter choose among them if there are too many.
 * @param {File} file
 * @param {HTMLDialogElement} chooser
 * @param {import("./figures.js").Limits} limits
 * @param {(word: string, values?: Record<string, unknown>) => string} say
 * @param {(figures: Figure[]) => void} use
 * @returns {Promise<string>} what is wrong with the file, if anything
 */
export async function load(file, chooser, limits, say, use) {
  const body = new FormData();
  body.set("file", file);
  const reply = await fetch("./area?part=figures", { method: "POST", body });
  if (!reply.ok) return (await reply.json()).message;
  const list = one("ol", new DOMParser().parseFromString(await reply.text(), "text/html"));
  const items = all("li", list);
  const figures = items.map((item) => String(item.dataset.figure).split(",").slice(1).map(Number));
  if (figures.length <= limits.most) {
    use(figures);
    return "";
  }

  const boxes = figures.map(() => Object.assign(document.createElement("input"), { type: "checkbox" }));
  const labels = figures.map((figure, i) => {
    const lengths = figure.map(written).join(figure.length === 2 ? " × " : " · ");
    const area = say("area", { area: written(Number(items[i]?.dataset.area)) });
    const label = document.createElement("label");
    const text = Object.assign(document.createElement("span"), {
      textContent: `${say(kindOf(figure))}\n${lengths}\n${area}`,
    });
    label.append(boxes[i] ?? "", text);
    return label;
  });
  one(".choices", chooser).replaceChildren(...labels);
  const inFile = Number(list.dataset.count);
  const partly = say("listed", { shown: figures.length, count: inFile });
  one(".label", chooser).textContent = inFile > figures.length ? partly : "";

  const chosen = () => figures.filter((_, i) => boxes[i]?.checked);
  const button = /** @type {HTMLButtonElement} */ (one(".primary", chooser));
  const count = () => {
    const { length } = chosen();
    one("b", button).textContent = `${length}/${limits.most}`;
    button.disabled = length === 0 || length > limits.most;
  };
  // As properties, these replace the handlers of an earlier file.
  chooser.onchange = count;
  button.onclick = () => {
    use(chosen());
    chooser.close();
  };
  count();
  chooser.showModal();
  return "";
}
