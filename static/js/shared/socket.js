// A socket that stays up: it notices a dead link, says so, and comes back by itself.

import { noticeCalls, showCall } from "./call.js";
import { one } from "./dom.js";
import { patch } from "./morph.js";

/** A link is tested this often, and given this long to answer. Together they are under 10 s. */
const quietTime = 4000;
const answerTime = 4000;
/** After sleep the old socket is probably dead, so it gets little time to prove otherwise. */
const wakeAnswerTime = 700;
/** A disconnection shorter than this shows no banner. */
const bannerDelay = 800;
/** Retrying cannot fix these, so the page reloads to show the error. */
const finalRefusals = ["no-room", "no-quiz", "no-tournament", "room-damaged", "room-newer"];

/**
 * @typedef {object} Message
 * @property {string} type
 * @property {string} [id]
 * @property {string} [answer]
 * @property {string} [code]
 * @property {string} [message]
 * @property {string[]} [at]
 * @property {string[]} [html]
 * @property {string} [version]
 * @property {string} [call]
 */

/**
 * @typedef {object} Listener
 * @property {boolean} [callsOnly] says that the page itself does not depend on the socket
 * @property {() => void} [opened]
 * @property {(html: string[]) => Promise<void> | void} [beforePatch] may hold a patch back, and all that follows it
 * @property {(receivedAt: number) => void} [patched]
 * @property {(reply: Message) => void} [replied]
 */

/** @typedef {HTMLScriptElement & {early?: {socket: WebSocket, missed: Event[]}}} EarlyScript */

/** Returns the socket that early.js has opened, and sees to it that it opens none later. */
function takeEarly() {
  /** @type {EarlyScript | null} */
  const script = document.querySelector("script[data-socket]");
  script?.remove();
  return script?.early;
}

/**
 * @param {string} address
 * @returns {Promise<Message & {status: number} | undefined>} nothing if it is served, or the server is out of reach
 */
async function refusalOf(address) {
  try {
    const reply = await fetch(address, { headers: { "Accept-Language": document.documentElement.lang } });
    return reply.ok ? undefined : { ...(await reply.json()), status: reply.status };
  } catch {
    return undefined;
  }
}

/**
 * Keeps the page's live part current.
 * @param {string} path relative to the page's base
 * @param {Listener} listener
 * @returns {(command: object) => void} sends a command, or drops it if the link is down
 */
export function connect(path, listener) {
  // A guest whose browser shows only that it is too old must not count as here, or be paired.
  if (getComputedStyle(one("#outdated")).display !== "none") return () => {};
  // The console has two sockets, and only the one for its live part reports a lost connection.
  const hasBanner = !(listener.callsOnly && document.querySelector('[data-page="host"] #live'));
  const banner = hasBanner ? one("#offline") : document.createElement("p");
  const url = new URL(path, document.baseURI.replace(/^http/, "ws"));
  url.searchParams.set("format", "html");
  url.searchParams.set("lang", document.documentElement.lang);
  url.searchParams.set("guest", document.body.dataset.reader ?? "");
  /** @type {WebSocket | undefined} */
  let socket;
  /**
   * How many answers the server owes: one for the connection and one for each message. Only they
   * prove the link, since news may be old, or come down a link that carries nothing up.
   */
  let owed = 0;
  /** While it is set, answers from before the sleep earn the socket no more time. */
  let waking = false;
  let everConnected = false;
  let failures = 0;
  let timer = 0;
  let bannerTimer = 0;
  let delivered = Promise.resolve();

  /**
   * One timer serves for whatever is awaited: the next try, the next ping, or an answer.
   * @param {number} delay
   * @param {() => void} action
   */
  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function open() {
    abandon();
    owed = 1;
    waking = false;
    const early = takeEarly();
    socket = early?.socket ?? new WebSocket(url);
    socket.onopen = socket.onmessage = socket.onclose = hear;
    // What was missed waits until the page's script has run.
    queueMicrotask(() => {
      for (const event of early?.missed ?? []) hear(event, event.timeStamp);
    });
    after(answerTime * (failures % 2 ? 2 : 1), retry);
  }

  /**
   * @param {Event} event
   * @param {number} [receivedAt]
   */
  function hear(event, receivedAt = performance.now()) {
    if (event instanceof MessageEvent) receive(JSON.parse(event.data), receivedAt);
    else if (event.type === "open") listener.opened?.();
    else retry();
  }

  function abandon() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  function retry() {
    abandon();
    bannerTimer ||= setTimeout(() => banner.textContent || showBanner(), bannerDelay);
    if (failures % 8 === 3) askWhy();
    // Jitter keeps a whole party from coming back in the same instant.
    after(Math.random() * Math.min(1500, 150 * 2 ** failures++), open);
  }

  /** A socket is not told why it was refused, but a plain request for it, or for its page, is. */
  async function askWhy() {
    const own = document.body.dataset.reader ? await refusalOf(url.href.replace(/^ws/, "http")) : undefined;
    const shutOut = own?.status === 401 || own?.status === 403 ? own : undefined;
    // Without a cookie no socket ever connects, and loading the page again would not help.
    if (own?.code === "signed-out" || (shutOut && everConnected)) {
      location.replace(location.pathname + location.search); // a reload could send a form again
      return;
    }
    const refusal = listener.callsOnly ? shutOut : await refusalOf(location.href);
    if (failures === 0) return;
    if (finalRefusals.includes(refusal?.code ?? "")) location.reload();
    else if (refusal || banner.textContent) showBanner(refusal?.message);
  }

  /** @param {string} [cause] */
  function showBanner(cause) {
    const text = [cause, banner.dataset.text].join(" ").trim();
    if (banner.textContent !== text) banner.textContent = text; // or it is announced again
  }

  /**
   * @param {Message} message
   * @param {number} receivedAt
   */
  function receive(message, receivedAt) {
    if (message.version && !import.meta.url.includes(message.version)) {
      location.reload(); // the server was upgraded, and its HTML needs its own scripts
      return;
    }
    if (message.version || !(message.html || message.call)) answered();
    delivered = delivered.then(() => deliver(message, receivedAt)).catch(reportError);
  }

  /**
   * @param {Message} message
   * @param {number} receivedAt
   */
  async function deliver(message, receivedAt) {
    if (message.html) await listener.beforePatch?.(message.html);
    try {
      message.html?.forEach(patch);
    } catch (error) {
      retry(); // a new connection starts with everything
      throw error;
    }
    if (message.html) {
      listener.patched?.(receivedAt);
      noticeCalls();
    } else if (message.call) {
      showCall(message.call, receivedAt);
    } else if (message.id) {
      listener.replied?.(message);
    }
  }

  function answered() {
    clearTimeout(bannerTimer);
    everConnected = true;
    failures = bannerTimer = 0;
    banner.textContent = "";
    owed = Math.max(0, owed - 1);
    if (owed === 0) after(quietTime, ping);
    else if (!waking) after(answerTime, retry);
    waking &&= owed > 0;
  }

  function ping() {
    send({ type: "ping" });
  }

  /** @param {object} command */
  function send(command) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(command));
    if (owed++ === 0) after(answerTime, retry);
  }

  function wake() {
    if (document.hidden) return;
    failures = 0;
    if (socket?.readyState === WebSocket.OPEN) {
      waking = true;
      ping();
      after(wakeAnswerTime, retry);
    } else {
      open();
    }
  }

  document.addEventListener("visibilitychange", wake);
  document.addEventListener("resume", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", () => {
    clearTimeout(timer);
    abandon();
  });
  // A laptop that sleeps with the page in view sends no event, but its date jumps.
  let awake = Date.now();
  setInterval(() => {
    if (Date.now() - awake > 3000) wake();
    awake = Date.now();
  }, 500);

  open();
  return send;
}
