// Shows the setter the blanks that a secret will make. It only advises: the server decides.

import { one } from "../../dom.js";

/** @typedef {{text: string, kind: "blank" | "sign" | "foreign"}} Slot */

/**
 * Returns the form in which a letter is looked up in the alphabet.
 * @param {string} letter
 * @param {string} accents which ones do not count
 */
function plain(letter, accents) {
  const parts = letter.toLowerCase().normalize("NFKD");
  if (accents === "any") return letter.toLowerCase().normalize("NFD").charAt(0);
  const stressed = accents === "stress" && /^[аеиоуыэюя]/.test(parts);
  return (stressed ? parts.replace(/\u0300|\u0301/g, "") : parts).normalize();
}

/**
 * @param {string[]} characters of one word
 * @param {string[]} letters
 * @param {string} accents
 */
function slotsOf(characters, letters, accents) {
  /** @type {Slot[]} */
  const slots = [];
  let before = "";
  for (const text of characters) {
    const key = plain(text, accents);
    const last = slots.at(-1);
    if (last && before && letters.includes(before + key)) last.text += text;
    else if (letters.includes(key)) slots.push({ text, kind: "blank" });
    else if (text !== "|") slots.push({ text, kind: /^(?!ʼ)\p{L}/u.test(text) ? "foreign" : "sign" });
    before = key;
  }
  return slots;
}

/** @param {Slot} slot */
function drawSlot({ text, kind }) {
  const slot = document.createElement("span");
  slot.dataset.kind = kind;
  slot.toggleAttribute("data-wide", text.length > 1);
  slot.appendChild(document.createElement("b")).textContent = text;
  return slot;
}

/**
 * Names the complaint about a letter outside the alphabet.
 * @param {string} letter
 * @param {string} native any letter of the alphabet
 */
function complaintAbout(letter, native) {
  const scripts = { latin: /\p{Script=Latin}/u, cyrillic: /\p{Script=Cyrillic}/u };
  return Object.entries(scripts).find(([, script]) => script.test(letter) && !script.test(native))?.[0] ?? "foreign";
}

/** @param {string} text */
const charactersOf = (text) => text.normalize().match(/\P{M}\p{M}*/gu) ?? [];

/** @param {string} secret */
export function preview(secret) {
  const sheet = one("#preview");
  const { letters = "", accents = "", max } = sheet.dataset;
  const written = secret.match(/\S+/g) ?? [];
  const words = written.map((word) => slotsOf(charactersOf(word), letters.split(" "), accents));
  sheet.replaceChildren(
    ...words.map((slots) => {
      const word = Object.assign(document.createElement("span"), { className: "word" });
      word.append(...slots.map(drawSlot));
      return word;
    }),
  );
  const length = charactersOf(written.join(" ").replaceAll("|", "")).length;
  sheet.toggleAttribute("data-ui-long", length > 32);
  one("#editor").style.setProperty("--typed", String(charactersOf(secret).length));

  const foreign = words.flat().find((slot) => slot.kind === "foreign")?.text ?? "";
  let complaint = "";
  if (foreign) complaint = complaintAbout(foreign, letters.charAt(0));
  else if (secret.includes("//")) complaint = "slashes";
  else if (length > Number(max)) complaint = "long";
  const flaw = one("#flaw");
  const message = flaw.dataset[complaint]?.replace("{letter}", foreign) ?? "";
  if (flaw.textContent !== message) flaw.textContent = message;
}
