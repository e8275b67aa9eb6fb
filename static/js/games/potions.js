// The potion duel's bench. It drafts a recipe, and shows what that draft or the sealed choice would
// do. The server draws neither, so all that the cover must hide is drawn here, by show.

import { messagesOf } from "../play/notices.js";
import { all, on, one } from "../shared/dom.js";

/**
 * @typedef {{places: number[], sign: string, catalyst: number}} Recipe
 * @typedef {Record<string, number>} Potion an amount for each stat, and for "turns"
 */

const stats = ["strength", "agility", "intelligence"];

/** @type {Recipe} */
const nothing = { places: [], sign: "+", catalyst: 0 };

/** @param {Element} element */
const read = (element) => Number(element.textContent?.replace("−", "-"));

/** @param {number | string} n */
const number = (n) => String(n).replace("-", "−");

/** @param {number} n */
const addend = (n) => (n < 0 ? number(n) : `+${n}`);

/**
 * The size of a hero, in the steps that the server uses.
 * @param {number} value
 */
const level = (value) => (value < 0 ? Math.max(-3, Math.floor(value / 2)) : Math.min(6, Math.ceil(value / 2)));

/** @param {Recipe} recipe */
const moveOf = ({ places, sign, catalyst }) => `drink ${places.join(sign)}${catalyst ? `*${catalyst}` : ""}`;

/**
 * @param {string} move
 * @returns {Recipe}
 */
function recipeOf(move) {
  const [, first, sign = "+", second, catalyst = 0] = /(\d)(?:([+-])(\d))?(?:\*(.+))?/.exec(move) ?? [];
  return { places: [first, second].filter(Boolean).map(Number), sign, catalyst: Number(catalyst) };
}

/**
 * Takes a flask or puts it back. A third takes the place of the second. A sign or a catalyst goes
 * when its button does, so that none stays on unseen.
 * @param {Recipe} recipe
 * @param {number} place
 * @returns {Recipe}
 */
function toggleFlask(recipe, place) {
  const others = recipe.places.filter((other) => other !== place);
  const places = others.length < recipe.places.length ? others : [...others.slice(0, 1), place];
  return { places, sign: places.length === 2 ? recipe.sign : "+", catalyst: places.length > 0 ? recipe.catalyst : 0 };
}

/**
 * The brew is advice only: the server mixes the real one.
 * @param {Recipe} recipe
 * @returns {Potion | undefined}
 */
function mix({ places, sign, catalyst }) {
  const [first, second] = places.map((place) => all(`#held-${place} b`).map(read));
  if (!first) return undefined;
  const minus = sign === "-";
  /** @type {Potion} */
  const brew = { turns: (minus ? Math.max : Math.min)(first[3], (second ?? first)[3]) };
  stats.forEach((stat, i) => {
    brew[stat] = (first[i] + (minus ? -1 : 1) * (second?.[i] ?? 0)) * (catalyst || 1);
  });
  return brew;
}

/**
 * @param {Element} element
 * @param {string} text is not written again, which would have it read aloud again
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Recipe} recipe */
function showRecipe({ places, sign, catalyst }) {
  for (const flask of all("#hand button")) {
    const order = places.indexOf(Number(flask.dataset.at));
    flask.setAttribute("aria-pressed", String(order >= 0));
    flask.dataset.uiPart = ["A", `${number(sign)}B`][order] ?? "";
  }
  for (const button of all("#bench button")) {
    const pressed = button.dataset.sign === sign || Number(button.dataset.catalyst) === catalyst;
    button.setAttribute("aria-pressed", String(pressed));
  }
  const mixed = catalyst ? `(A${sign}B)` : `A${sign}B`;
  const formula = `${places.length === 2 ? mixed : "A"}${catalyst ? `×${catalyst}` : ""} =`;
  write(one("#brew i"), places.length > 0 ? formula.replaceAll("-", "−") : "");
}

/**
 * Shows a brew on the bench, in the viewer's hero, and under each trial that it reaches.
 * @param {Potion | undefined} brew
 * @param {number} round
 */
function showBrew(brew, round) {
  for (const amount of all("#brew b")) {
    const stat = String(amount.dataset.stat);
    write(amount, brew ? (stat === "turns" ? number : addend)(brew[stat]) : "");
  }
  all("#track > li").forEach((trial, i) => {
    const reached = brew && i >= round && i < round + brew.turns;
    trial.dataset.uiGain = reached ? addend(brew[String(trial.dataset.stat)]) : "";
  });
  const gain = brew?.[String(one("#potions").dataset.trial)] ?? 0;
  const total = read(one("[data-own] .total")) + gain;
  write(one("#addend"), brew ? addend(gain) : "+?");
  write(one("#preview"), brew ? number(total) : "");
  one("[data-own] .hero").dataset.uiLevel = String(level(total));
}

/** @param {Element} [except] */
function closePanels(except) {
  for (const details of all("#potions details[open]")) if (details !== except) details.removeAttribute("open");
}

/** @type {import("../play/board-api.js").Mount} */
export function mount(api) {
  const { board, signal } = api;
  let draft = { round: -1, ...nothing, .../** @type {object | null} */ (api.draft.load()) };
  /** A draft that is being edited shows in spite of the cover, since nobody can mix blind. */
  let editing = false;
  let focused = false;

  /** @param {string} name */
  const message = (name) => messagesOf(one("#bench"))(name);

  function show() {
    const bench = board.querySelector("#bench");
    if (!(bench instanceof HTMLElement)) return;
    const { choice } = bench.dataset;
    if (choice) editing = false;
    const covered = "uiCovered" in board.dataset && !editing;
    const chosen = choice ? recipeOf(choice) : draft;
    const recipe = covered ? nothing : chosen;
    const brew = mix(recipe);
    const idle = choice ? (covered ? "covered" : "passed") : "lesson";
    bench.dataset.uiShows = [idle, "one", "two"][recipe.places.length];
    showRecipe(recipe);
    if (board.querySelector("#arena")) showBrew(brew, draft.round);
  }

  /**
   * @param {string} selector
   * @param {(data: DOMStringMap) => void} handle
   */
  function onBench(selector, handle) {
    /** @param {HTMLElement} button */
    const click = (button) => {
      if (!api.state().acting || board.querySelector("[data-ui-pending]")) return;
      api.notice("");
      closePanels();
      handle(button.dataset);
    };
    on("click", selector, click, signal);
  }

  /** @param {Partial<Recipe>} change */
  function edit(change) {
    draft = { ...draft, ...change };
    editing = true;
    api.draft.save(draft);
    show();
  }

  const explainSign = () => api.advise(message(draft.sign === "-" ? "subtract" : "add"));
  /** Under the cover the bench looks empty, so the next tap starts afresh. */
  const visibleDraft = () => (all("#hand [aria-pressed=true]").length > 0 ? draft : nothing);

  onBench("#hand button", ({ at }) => {
    edit(toggleFlask(visibleDraft(), Number(at)));
    if (draft.places.length === 2) explainSign();
    else if (draft.places.length === 1 && draft.round === 0) api.advise(message("picked"));
  });
  onBench("#bench [data-sign]", ({ sign }) => {
    edit({ sign });
    explainSign();
  });
  onBench("#bench [data-catalyst]", ({ catalyst }) => {
    edit({ catalyst: draft.catalyst === Number(catalyst) ? 0 : Number(catalyst) });
    if (draft.catalyst) api.advise(message("catalyst"));
  });
  onBench("#drink", () => {
    if (draft.places.length > 0) api.play(moveOf(draft), { source: one("#drink") });
    else api.notice(message("pick"), ["hand"]);
  });

  on("click", "#potions summary", (summary) => closePanels(summary.parentElement ?? undefined), signal);
  on("click", "#arena .side > :not(details)", (part) => one("summary", part.parentElement ?? part).click(), signal);
  on("keydown", "body", (_, event) => event.key === "Escape" && closePanels(), signal);
  on("focusin", "body *", (target) => (focused = Boolean(target.closest("#potions"))), signal);

  const coverObserver = new MutationObserver(() => {
    editing = false;
    if ("uiCovered" in board.dataset) api.notice(""); // advice names what was picked
    show();
  });
  coverObserver.observe(board, { attributeFilter: ["data-ui-covered"] });
  signal.addEventListener("abort", () => coverObserver.disconnect());

  /** How the bench stood after the last patch: its round, and whether it was sealed. */
  let step = "";

  return () => {
    const bench = board.querySelector("#bench");
    if (focused && document.activeElement === document.body) {
      all("#drink, #latest", board)[0]?.focus({ preventScroll: true });
    }
    const now = bench ? `${bench.getAttribute("data-round")} ${bench.hasAttribute("data-choice")}` : "";
    if (now !== step) closePanels();
    step = now;
    if (!bench) {
      for (const trial of all("#track > li")) delete trial.dataset.uiGain;
      for (const hero of all(".hero", board)) delete hero.dataset.uiLevel;
      return;
    }
    const round = Number(bench.getAttribute("data-round"));
    if (draft.round !== round) {
      draft = { round, ...nothing };
      editing = false;
      api.draft.save(draft);
      board.querySelector(`#trial-${round - 1} details`)?.setAttribute("open", "");
    }
    for (const button of all("#hand button, #bench button, #pass, #drink")) {
      button.setAttribute("aria-disabled", String(!api.state().acting));
    }
    show();
  };
}
