// An editor's steps, kept as a draft so that they can be undone even after a reload.

const mostSteps = 100;

/**
 * @template T a state of the editor, which JSON can hold
 * @param {import("./board-api.js").BoardApi["draft"]} draft
 * @param {HTMLElement} button is marked as disabled while there is nothing to undo
 * @param {() => T} first makes the state to start from, where no draft is saved
 */
export function newUndoStack(draft, button, first) {
  const saved = /** @type {{steps?: string[]} | null} */ (draft.load());
  let steps = saved?.steps ?? [JSON.stringify(first())];

  function save() {
    draft.save({ steps });
    button.setAttribute("aria-disabled", String(steps.length < 2));
  }

  save();
  return {
    /** @returns {T} a copy of the latest state */
    current: () => JSON.parse(String(steps.at(-1))),
    /**
     * Adds a step, and reports whether it changed anything.
     * @param {T} state
     */
    record(state) {
      const step = JSON.stringify(state);
      if (step === steps.at(-1)) return false;
      steps = [...steps, step].slice(-mostSteps);
      save();
      return true;
    },
    /** Drops the latest step, and reports whether there was one. */
    undo() {
      if (steps.length < 2) return false;
      steps.pop();
      save();
      return true;
    },
  };
}
