// The move that the player is putting together, hop by hop, or has set for their next turn.

import { announce } from "../../play/notices.js";
import { all, one } from "../../shared/dom.js";
import { following, sole } from "./routes.js";
import { inLine, ownPiece, reach } from "./squares.js";

/**
 * What the board shows on top of the server's position.
 * @typedef {object} Picture
 * @property {string[]} path where the chosen piece has been so far
 * @property {string[]} taken what it has jumped
 * @property {boolean} sent
 * @property {string[]} targets where it can land next
 * @property {string[]} ends where its longer captures finish
 * @property {string[][]} ways the paths to choose between
 * @property {string[]} premove
 */

/**
 * @param {import("../../play/board-api.js").BoardApi} api
 * @param {() => void} changed
 */
export function newPlan(api, changed) {
  const words = one("#draughts-words").dataset;
  /** @type {string[]} */
  let path = [];
  /** @type {string[]} */
  let premove = [];
  /** The last square, once it is chosen while the way there is not. */
  let end = "";
  let sent = false;
  let before = api.state();

  const open = () => following(path).filter((route) => !end || route.path.at(-1) === end);

  function waiting() {
    const { acting, result, shown, plies, seat } = api.state();
    return !acting && !result && shown === plies && seat !== "spectator";
  }

  /** @returns {Picture} */
  function picture() {
    const routes = path.length > 0 ? open() : [];
    const landings = [...new Set(routes.flatMap((route) => route.path[path.length] ?? []))];
    return {
      path,
      taken: routes[0]?.taken.slice(0, path.length - 1) ?? [],
      sent,
      targets: path[0] && waiting() ? reach(path[0]) : landings,
      ends: sent ? [] : routes.flatMap((route) => route.path.slice(path.length + 1).slice(-1)),
      ways: end ? routes.map((route) => route.path.slice(path.length - 1)) : [],
      premove,
    };
  }

  function clear() {
    [path, premove, end, sent] = [[], [], "", false];
  }

  /**
   * Shows a move at once. If the server refuses it, the piece goes back.
   * @param {string[]} squares
   */
  async function send(squares) {
    [path, end, sent] = [squares, "", true];
    await api.play(squares.join("-"), { queue: true });
    if (path === squares) clear();
    if (!api.signal.aborted) changed();
  }

  /**
   * Takes the held piece to a square, and reports whether it could go there.
   * @param {string} square
   */
  function go(square) {
    const { targets, ends } = picture();
    if (targets.includes(square)) {
      path = [...path, square];
    } else if (ends.includes(square) && square !== path.at(-1)) {
      end = square;
    } else {
      return false;
    }
    if (waiting()) {
      [premove, path] = [path, []];
      api.advise(String(words.premove).replace("%", premove.join("–")));
    } else {
      proceed();
    }
    return true;
  }

  /** Sends a move that is settled, and otherwise asks for the next hop. */
  function proceed() {
    const routes = open();
    const route = sole(routes);
    if (route && (end || route.path.length === path.length)) {
      send(route.path);
      return;
    }
    if (end) {
      const first = routes[0]?.path ?? [];
      const fork = first.findIndex((square, i) => routes.some((other) => other.path[i] !== square));
      path = first.slice(0, fork);
    }
    api.advise(end ? String(words.which) : "");
    sayTargets();
  }

  function sayTargets() {
    const { targets } = picture();
    if (targets.length > 0) announce(String(words.targets).replace("%", targets.join(", ")));
  }

  /** @param {string} square */
  function pick(square) {
    path = [square];
    const capturers = all(".draughts [data-must]").map((piece) => String(piece.dataset.on));
    if (capturers.length > 0 && !capturers.includes(square)) api.notice(String(words.compulsory), capturers);
    else api.notice("");
    sayTargets();
  }

  /**
   * Answers a square where the held piece cannot go. The server explains what looks like a move.
   * @param {string} square
   */
  function miss(square) {
    const [from = ""] = path;
    if (path.length > 1) api.advise(String(words.goOn));
    else if (!waiting() && inLine(from, square)) send([from, square]);
    else clear();
  }

  function playPremove() {
    const [from = "", to = ""] = premove;
    clear();
    path = [from];
    if (!go(to)) {
      clear();
      api.notice(String(words.dropped));
    } else if (!sent) {
      const route = sole(open());
      if (route) send(route.path);
    }
  }

  function cancel() {
    if (sent) return;
    if (premove.length > 0 || end) api.notice("");
    clear();
    changed();
  }

  return {
    picture,
    cancel,
    /** Returns the square of the piece in hand. */
    held: () => (sent ? undefined : path.at(-1)),

    /** @param {string} square empty for a light one */
    tap(square) {
      if (sent || !(api.state().acting || waiting())) return;
      if (premove.length > 0) cancel();
      if (path.length > 0 && go(square)) return changed();
      if (path.includes(square)) return cancel();
      if (path.length < 2 && ownPiece(square)) {
        end = "";
        pick(square);
      } else if (path.length > 0) {
        miss(square);
      }
      changed();
    },

    /** @param {string} square where a dragged piece was let go */
    drop(square) {
      if (path.length > 0 && !sent && !go(square)) miss(square);
    },

    patched() {
      const now = api.state();
      const moved = /** @type {const} */ (["shown", "plies", "turn", "result"]).some((key) => now[key] !== before[key]);
      // A piece picked up while waiting stays in hand, unless the opponent has just taken it.
      const answered = now.acting && !before.acting && now.plies === before.plies + 1;
      before = now;
      if (answered && premove.length > 0) {
        changed(); // the opponent's move is shown first
        playPremove();
      } else if (moved && !(answered && ownPiece(path[0] ?? ""))) {
        clear();
      }
      changed();
    },
  };
}
