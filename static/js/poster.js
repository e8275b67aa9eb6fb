// The poster's button opens the browser's own dialog for printing.

import { on } from "./dom.js";

on("click", "[data-print]", () => print());
