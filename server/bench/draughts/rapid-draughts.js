import { DraughtsPlayer } from "rapid-draughts";
import { EnglishDraughts, EnglishDraughtsComputerFactory } from "rapid-draughts/english";
import { serve } from "./serve.js";

const computer = EnglishDraughtsComputerFactory.alphaBeta({ maxDepth: Number(process.argv[2]) });

/** The bit of each square's number, which the package shows only by drawing a board. */
const bits = new Map();
for (let bit = 1; bit < 2 ** 32; bit *= 2) {
  const { board } = EnglishDraughts.setup({ board: { light: bit, dark: 0, king: 0 } });
  bits.set(board.find((square) => square.piece).position + 1, bit);
}

/** @param {string} fen */
function setUp(fen) {
  const [turn, white, black] = fen.split(":");
  const board = { light: 0, dark: 0, king: 0 };
  for (const [colour, army] of Object.entries({ light: white, dark: black })) {
    for (const [, king, square] of army.matchAll(/(K?)(\d+)/g)) {
      board[colour] += bits.get(Number(square));
      if (king) board.king += bits.get(Number(square));
    }
  }
  return EnglishDraughts.setup({ board, player: turn === "W" ? DraughtsPlayer.LIGHT : DraughtsPlayer.DARK });
}

/**
 * @param {import("rapid-draughts/english").EnglishDraughtsEngine} engine
 * @param {number} depth
 */
function perft(engine, depth) {
  if (depth === 1) return engine.moves.length;
  let nodes = 0;
  for (const move of engine.moves) {
    const next = engine.clone();
    next.move(move);
    nodes += perft(next, depth - 1);
  }
  return nodes;
}

await serve(
  async (depth) => () => perft(EnglishDraughts.setup().engine, depth),
  async (fen) => {
    const game = setUp(fen);
    return async () => {
      const { origin, destination, captures } = await computer(game);
      return { from: origin + 1, to: destination + 1, taken: captures.map((position) => position + 1) };
    };
  },
);
