// Reads a secret as rules/hangman does. Both are tested on rules/hangman/testdata/secrets.json.

/**
 * @typedef {{letters: string[], accents: string, expands: string[], max: number}} Form expands has each character before its letters
 * @typedef {{text: string, kind: "blank" | "sign" | "space" | "refused", key?: string}} Cell
 * @typedef {{code: string, letter?: string}} Flaw code is that of the server's refusal
 */

const maxAccents = 2;

/** @param {string} text */
export const charactersOf = (text) => text.normalize().match(/^\p{M}+|\P{M}\p{M}*/gu) ?? [];

/**
 * Returns the form in which a letter is looked up in the alphabet.
 * @param {string} letter
 * @param {string} accents which ones do not count
 */
function keyOf(letter, accents) {
  const parts = letter.toLowerCase().normalize("NFD");
  if (accents === "any") return parts.charAt(0);
  if (/^[\u01c6\u01c9\u01cc]$/.test(parts)) return parts.normalize("NFKC"); // dž, lj and nj as single characters
  const stressed = accents === "stress" && /^[аеиоуыэюя]/.test(parts);
  return (stressed ? parts.replace(/\u0300|\u0301/g, "") : parts).normalize();
}

/**
 * Names the refusal of a letter outside the alphabet.
 * @param {string} letter
 * @param {string} native any letter of the alphabet
 */
function refusalOf(letter, native) {
  const scripts = { latin: /^\p{Script=Latin}/u, cyrillic: /^\p{Script=Cyrillic}/u };
  const [name] = Object.entries(scripts).find(([, script]) => script.test(letter) && !script.test(native)) ?? [
    "foreign",
  ];
  return `${name}-letter`;
}

/**
 * @param {string} text one character, with its marks
 * @param {Form} form
 * @returns {Cell & {code?: string}}
 */
function cellOf(text, { letters, accents }) {
  if (/^\p{Zs}$/u.test(text)) return { text: " ", kind: "space" };
  if (/^[\p{N}\p{P}\p{S}ʼ]$|^(?!\p{ASCII})[\p{P}\p{S}]\p{VS}$/u.test(text)) return { text, kind: "sign" };
  const marks = text.normalize("NFD").match(/\p{M}/gu) ?? [];
  if (!/^(?!ʼ)\p{L}/u.test(text) || marks.length > maxAccents || /\p{DI}/u.test(marks.join(""))) {
    return { text, kind: "refused", code: "bad-character" };
  }
  const key = letters.includes(text.toLowerCase()) ? text.toLowerCase() : keyOf(text, accents);
  if (letters.includes(key)) return { text, kind: "blank", key };
  return { text, kind: "refused", code: refusalOf(text, String(letters[0])) };
}

/**
 * Returns the cells that a secret makes, and the first thing that the server would refuse in it.
 * @param {string} secret without spaces at its ends
 * @param {Form} form
 */
export function readSecret(secret, form) {
  /** @type {Cell[]} */
  const cells = [];
  /** @type {Flaw | undefined} */
  let flaw;
  let barred = false;
  let expanded = secret.normalize();
  for (let i = 0; i + 1 < form.expands.length; i += 2) {
    expanded = expanded.replaceAll(String(form.expands[i]), String(form.expands[i + 1]));
  }
  for (const text of charactersOf(expanded)) {
    if (text !== "|") {
      const cell = cellOf(text, form);
      const last = cells.at(-1);
      if (cell.code) flaw ??= { code: cell.code, letter: text };
      if (!barred && last?.key && cell.key && form.letters.includes(last.key + cell.key)) {
        last.text += text;
        last.key += cell.key;
      } else if (cell.kind !== "space" || (last && last.kind !== "space")) cells.push(cell);
    }
    barred = text === "|";
  }
  if (cells.at(-1)?.kind === "space") cells.pop();

  const length = cells.reduce((sum, { key }) => sum + (key?.length ?? 1), 0);
  const written = cells.map((cell) => cell.text).join("");
  if (length > form.max) flaw ??= { code: "text-too-long" };
  if (!cells.some((cell) => cell.key)) flaw ??= { code: "no-letters" };
  if (written.includes("//")) flaw ??= { code: "double-slash" };
  return { cells, flaw };
}
