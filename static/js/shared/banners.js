// The banners for calls and a lost connection push the page down. This keeps scrolling clear of them,
// and sees to it that a tap aimed before the push lands on nothing.

import { one } from "./dom.js";

/** Longer than a finger takes to come down, in milliseconds. */
const pauseTime = 500;

const root = document.documentElement;
const banners = one("#banners");
/** @type {number | undefined} */
let height;

/** Lays a clear sheet over the page for a moment. Keys and scrolling still work. */
export function pauseTaps() {
  banners.animate({ visibility: ["visible", "visible"] }, { duration: pauseTime, pseudoElement: "::before" });
}

function measure() {
  const before = height;
  // This comes first, since measuring lays the page out.
  root.toggleAttribute("data-ui-banners", Boolean(banners.querySelector(":scope > :not(:empty, [hidden])")));
  height = banners.offsetHeight;
  root.style.scrollPaddingTop = `${height}px`;
  if (height !== (before ?? height)) pauseTaps();
}

// A change of size is reported only with the next frame, and a tap may come first.
new MutationObserver(measure).observe(banners, { subtree: true, childList: true, attributeFilter: ["hidden"] });
addEventListener("resize", measure);
// The first layout is slow, so the page's script opens its socket before it.
queueMicrotask(measure);
