import Jocly from "jocly";
import { serve } from "./serve.js";

const match = await Jocly.createMatch("draughts");
const { game } = match;
const level = game.config.model.levels.find(({ label }) => label === process.argv[2]);
if (!level) throw new Error(`jocly has no level "${process.argv[2]}"`);

/** @param {string} fen */
const load = (fen) => match.load({ initialBoard: fen, playedMoves: [] });

/**
 * @param {any} board
 * @param {number} depth
 */
function perft(board, depth) {
  board.GenerateMoves(game);
  if (depth === 1) return board.mMoves.length;
  let nodes = 0;
  for (const move of board.mMoves) {
    const next = game.CloneBoard(board);
    next.ApplyMove(game, move);
    next.mWho = -next.mWho;
    nodes += perft(next, depth - 1);
  }
  return nodes;
}

await serve(
  async (depth) => {
    await load("W:W31-50:B1-20");
    return () => perft(game.mBoard, depth);
  },
  async (fen, seen) => {
    const signatures = [];
    for (const position of [...seen, fen]) {
      await load(position);
      signatures.push(game.mBoard.GetSignature());
    }
    for (const signature of signatures) game.AddVisit(null, signature);
    return async () => {
      const { pos, capt } = (await match.machineSearch({ level, threaded: false })).move;
      const [from, to, ...taken] = [pos[0], pos.at(-1), ...capt.filter((square) => square !== null)].map((square) =>
        game.checkersPosToString(square),
      );
      return { from, to, taken };
    };
  },
);
