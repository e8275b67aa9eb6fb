// The keepsake's page: it offers the picture as a PNG, which every photo album takes.

import "./shared/common.js";
import { one } from "./shared/dom.js";

const picture = /** @type {HTMLImageElement} */ (one("#keepsake"));
const link = /** @type {HTMLAnchorElement} */ (one("#save-keepsake"));

picture.decode().then(() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1080, height: 1350 });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => {
    if (png) Object.assign(link, { href: URL.createObjectURL(png), download: "parlour.png" });
  });
});
