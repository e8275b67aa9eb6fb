// The list of finished matches shows its times in the reader's time zone.

import "./page.js";
import { all } from "./shared/dom.js";

const { lang } = document.documentElement;
/** The reader's own region decides the order of day and month, and the kind of clock. */
const locale = navigator.languages.find((tag) => tag.startsWith(`${lang}-`)) ?? lang;

for (const time of /** @type {HTMLTimeElement[]} */ (all("time"))) {
  const date = new Date(time.dateTime);
  const year = date.getFullYear() === new Date().getFullYear() ? {} : { year: /** @type {const} */ ("numeric") };
  time.textContent = date.toLocaleString(locale, {
    ...year,
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
