// The cover, which hides a player's own secrets from someone who sits beside them.

import { all, on, one } from "../shared/dom.js";
import { drafts } from "../shared/storage.js";
import { roomState } from "./commands.js";

/** A match that begins with the setting of a secret begins uncovered, so that the editor shows it. */
function draftKey() {
  const { room, match } = roomState();
  return `covered ${room} ${"contest" in one("#state").dataset ? match : ""}`;
}

let key = "";
let covered = false;

/** Call it at the start, and after every patch. */
export function syncCover() {
  if (key !== draftKey()) {
    key = draftKey();
    covered = drafts.load(key) === true;
  }
  one("#board").toggleAttribute("data-ui-covered", covered);
  for (const button of all("[data-cover]")) button.setAttribute("aria-pressed", String(covered));
}

on("click", "[data-cover]", () => {
  covered = !covered;
  drafts.save(key, covered || null);
  syncCover();
});
