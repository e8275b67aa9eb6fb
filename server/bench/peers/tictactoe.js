// The rules that both peers check: tic-tac-toe with rematches, in which the players swap marks.

const lines = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

export const newGame = () => ({ cells: ".........", match: 1, next: 0, over: false, offered: false });

/**
 * Plays a square such as "b2", or "rematch". If that is not legal it changes nothing, and returns false.
 * @param {ReturnType<typeof newGame>} game
 * @param {number} player
 * @param {string} move
 */
export function play(game, player, move) {
  if (player !== game.next || game.over !== (move === "rematch")) return false;
  if (!game.over) return place(game, move);
  if (game.offered) Object.assign(game, newGame(), { match: game.match + 1, next: game.match % 2 });
  else Object.assign(game, { offered: true, next: 1 - player });
  return true;
}

/**
 * @param {ReturnType<typeof newGame>} game
 * @param {string} square
 */
function place(game, square) {
  if (!/^[a-c][1-3]$/.test(square)) return false;
  const at = "abc".indexOf(square[0]) + 3 * (Number(square[1]) - 1);
  if (game.cells[at] !== ".") return false;
  const mark = (game.next + game.match) % 2 ? "x" : "o";
  const cells = game.cells.slice(0, at) + mark + game.cells.slice(at + 1);
  game.cells = cells;
  game.over = !cells.includes(".") || lines.some((line) => line.every((i) => cells[i] === mark));
  game.next = 1 - game.next;
  return true;
}
