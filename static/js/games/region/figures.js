// Figures as the editor holds them: a list of lengths, whose count tells the kind. The checks here
// only advise; the server decides.

/** @typedef {number[]} Figure */
/** @typedef {Record<"fewest" | "most" | "width" | "length" | "slenderness" | "lead" | "apart", number>} Limits */

/** @param {Figure} figure */
export const kindOf = (figure) => ["circle", "rect", "triangle"][figure.length - 1] ?? "";

/** @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);

/** @param {number} x */
export const tenths = (x) => Math.max(1, Math.round(x * 10)) / 10;

/** @param {number} x */
export const written = (x) => x.toLocaleString(document.documentElement.lang, { maximumSignificantDigits: 3 });

/**
 * Returns a figure's area, its length and width, and a path around the origin.
 * @param {Figure} figure
 */
export function measure(figure) {
  const [a = 0, b = 0, c = 0] = figure.length === 3 ? [...figure].sort((x, y) => y - x) : figure;
  if (!b) {
    const path = `M${-a} 0a${a} ${a} 0 0 0 ${2 * a} 0A${a} ${a} 0 0 0 ${-a} 0`;
    return { area: Math.PI * a * a, length: 2 * a, width: 2 * a, path };
  }
  if (!c) {
    const path = `M${-a / 2} ${-b / 2}h${a}v${b}h${-a}z`;
    return { area: a * b, length: Math.max(a, b), width: Math.min(a, b), path };
  }
  const foot = (a * a + c * c - b * b) / (2 * a);
  const width = Math.sqrt(Math.max(0, c * c - foot * foot));
  return { area: (a * width) / 2, length: a, width, path: `M${-a / 2} ${width / 2}h${a}l${foot - a} ${-width}z` };
}

/**
 * Lists the breaches of fairness, each as the name of a sentence and the figures to blame.
 * @param {Figure[]} figures
 * @param {Limits} limits
 * @returns {{word: string, at: string[]}[]}
 */
export function breaches(figures, limits) {
  const slack = 1 + 1e-9;
  const sizes = figures.map((figure, i) => ({ ...measure(figure), name: letter(i) }));
  const found = [];
  for (const { length, width, name } of sizes) {
    if (length > limits.length) found.push({ word: "large", at: [name] });
    else if (width * slack < limits.width) found.push({ word: "small", at: [name] });
    else if (length > width * limits.slenderness * slack) found.push({ word: "thin", at: [name] });
  }
  sizes.sort((a, b) => b.area - a.area);
  for (const [place, { area, name }] of sizes.slice(0, limits.apart).entries()) {
    const next = sizes[place + 1];
    if (next && area * slack < next.area * (1 + limits.lead / 100)) {
      found.push({ word: "alike", at: [name, next.name].sort() });
    }
  }
  if (figures.length < limits.fewest) found.push({ word: "count", at: [] });
  return found;
}

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + (high - low) * Math.random();

/**
 * @param {string} kind
 * @param {number} area is met roughly
 * @returns {Figure}
 */
export function randomFigure(kind, area) {
  if (kind === "circle") return [tenths(Math.sqrt(area / Math.PI))];
  const base = Math.sqrt(area) * (kind === "rect" ? between(0.7, 1.6) : between(1.5, 1.9));
  if (kind === "rect") return [base, area / base].map(tenths);
  const foot = base * between(0.2, 0.8);
  return [base, Math.hypot(foot, (2 * area) / base), Math.hypot(base - foot, (2 * area) / base)].map(tenths);
}

/** Returns eight figures of every kind, whose areas are fairly apart. */
export function randomRegion() {
  /** @type {Figure[]} */
  const figures = [];
  const first = Math.floor(between(0, 3));
  for (let area = between(25, 45); figures.length < 8; ) {
    const figure = randomFigure(kindOf(Array(1 + ((first + figures.length) % 3))), area);
    figures.splice(Math.floor(between(0, figures.length + 1)), 0, figure);
    area = measure(figure).area / between(1.2, 1.3);
  }
  return figures;
}
