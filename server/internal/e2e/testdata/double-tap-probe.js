// Runs before a page's own scripts. It stops the clock, finds the controls, and records what taps do.
{
  const controls =
    'a[href], button, summary, label:has(:is([type="checkbox"], [type="radio"])), [role="gridcell"], [data-move]';
  /** These open the browser's own dialogs, or leave the site. */
  const skipped =
    '[download], [data-print], [target], [href^="http"], [href*=".csv"], :disabled, [aria-disabled="true"]';
  const startDate = 1_800_000_000_000;
  const unanswered = new Set();
  let fetches = 0;
  let leaving = false;

  const record = (effect) => {
    sessionStorage.effects = JSON.stringify([...JSON.parse(sessionStorage.effects ?? "[]"), effect]);
  };

  performance.now = () => Number(sessionStorage.now ?? 0);
  Date.now = () => startDate + performance.now();

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => unanswered.delete(JSON.parse(data).id));
    }
    send(text) {
      const { id, type, move = "" } = JSON.parse(text);
      if (id) {
        unanswered.add(id);
        record(`send ${type} ${move}`);
      }
      super.send(text);
    }
  };

  const realFetch = fetch;
  window.fetch = (address, options) => {
    if (options?.method === "POST") record(`send ${address}`);
    fetches++;
    return realFetch(address, options).finally(() => fetches--);
  };

  addEventListener("beforeunload", () => {
    leaving = true;
  });
  addEventListener("click", ({ target, defaultPrevented }) => {
    const link = target.closest("a[href]");
    leaving ||= Boolean(link) && !defaultPrevented && !link.hash;
  });
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (defaultPrevented || target.method === "dialog") return;
    leaving = true;
    record(`send ${target.action}`);
  });

  /** Controls of one kind, such as the squares of a grid, are taken to behave alike. */
  const kindOf = (control) => {
    const { tagName, classList, dataset, parentElement: parent } = control;
    const siblings = [...parent.children].filter((sibling) => sibling.tagName === tagName);
    const many = siblings.length > 4 || control.matches('[role="gridcell"], label, #moves *');
    return [
      control.closest("#board") && "board",
      control.closest("dialog")?.id,
      parent.classList[0],
      tagName,
      classList[0],
      control.closest("[data-announce] ~ *") && `one of ${siblings.length}`,
      dataset.command ??
        dataset.open ??
        dataset.tool ??
        (many ? "" : control.id.replace(/\d+/g, "") || siblings.indexOf(control)),
      (control.getAttribute("formaction") ?? control.form?.getAttribute("action"))?.split("/").at(-1),
      control.matches(".primary") && "primary",
    ]
      .filter(Boolean)
      .join(" ");
  };

  // A click that gets as far as the document has not been ignored.
  document.addEventListener(
    "click",
    ({ target, isTrusted }) => {
      const control = target.closest(`${controls}, dialog`);
      if (!control || !isTrusted) return;
      const state = ["aria-pressed", "aria-expanded", "aria-checked"]
        .map((name) => control.getAttribute(name) ?? "")
        .join("");
      // biome-ignore lint/performance/useDomNodeTextContent: only the label that shows counts
      const label = (control.innerText ?? control.textContent).trim().slice(0, 40);
      record(`tap ${location.pathname} ${kindOf(control)} "${label}" ${state}`);
    },
    true,
  );

  const centre = (control) => {
    control.scrollIntoView({ block: "nearest" });
    const box = control.getBoundingClientRect();
    const [X, Y] = [box.x + box.width / 2, box.y + box.height / 2];
    return control.contains(document.elementFromPoint(X, Y)) && { X, Y };
  };

  /** What finishes a form comes after its other controls, and what leaves or ends the screen last. */
  const lateness = (control) =>
    [
      ".primary, [data-tool=submit]",
      "[data-open], #open-side-panel",
      "a, .dialog-head *, [data-command]",
      "[data-twice]",
    ].findLastIndex((selector) => control.matches(selector));

  window.probe = {
    idle: () => document.readyState === "complete" && !leaving && fetches + unanswered.size === 0,

    /** Passes some milliseconds, and returns the effects since the last call. */
    async pass(time) {
      sessionStorage.now = performance.now() + time;
      await new Promise(requestAnimationFrame);
      const effects = JSON.parse(sessionStorage.effects ?? "[]");
      sessionStorage.effects = "[]";
      return effects;
    },

    /** Lists the kinds that are on show, and picks one that is not done, with its form filled in. */
    next(done) {
      const shown = [...(document.querySelector(":modal") ?? document).querySelectorAll(controls)]
        .filter((control) => !control.matches(skipped) && control.checkVisibility({ visibilityProperty: true }))
        .sort((a, b) => lateness(a) - lateness(b));
      const control = shown.find((control) => !done.includes(kindOf(control)) && centre(control));
      for (const field of control?.matches(".primary") ? (control.form?.querySelectorAll("input.text") ?? []) : []) {
        field.value ||= field.closest("#solver") ? "quit" : "quiz";
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }
      return {
        Shown: shown.map(kindOf),
        Kind: control ? kindOf(control) : "",
        At: (control && centre(control)) || null,
      };
    },
  };
}
