// The moves that the server lists, and ways to sift them.

import { one } from "../../shared/dom.js";

/**
 * @typedef {object} Route
 * @property {string[]} path the first square and every landing
 * @property {string[]} taken the victim of each hop
 */

/**
 * @param {"legal" | "last"} list
 * @returns {Route[]}
 */
export function listed(list) {
  return (one("#routes").dataset[list]?.match(/\S+/g) ?? []).map((text) => {
    const [path = [], taken = []] = text.split("/").map((part) => part.split("-"));
    return { path, taken };
  });
}

/**
 * Returns the legal routes that begin with a path.
 * @param {string[]} path
 */
export function following(path) {
  return listed("legal").filter((route) => path.every((square, i) => route.path[i] === square));
}

/**
 * Returns the first of some routes from one square, if all of them make the same move.
 * @param {Route[]} routes
 */
export function sole(routes) {
  const moves = new Set(routes.map(({ path, taken }) => `${path.at(-1)} ${[...taken].sort()}`));
  return moves.size === 1 ? routes[0] : undefined;
}
