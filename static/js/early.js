// Opens a room's socket while the style sheet is still on its way. shared/socket.js takes it over.

/** @type {import("./shared/socket.js").EarlyScript | null} */
const script = document.querySelector("script[data-socket]");

// A guest whose browser is too old must not count as here. outdated.css has the same condition.
if (script && CSS.supports("(container-type: size) and (height: 1dvh) and selector(:has(a))")) {
  const socket = new WebSocket(new URL(String(script.dataset.socket), document.baseURI.replace(/^http/, "ws")));
  /** @type {Event[]} */
  const missed = [];
  socket.onopen = socket.onmessage = socket.onclose = (/** @type {Event} */ event) => missed.push(event);
  script.early = { socket, missed };
}
