// Tic-tac-toe on boardgame.io, with its store in memory.

import { createRequire } from "node:module";
import { newGame, play } from "./tictactoe.js";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const tictactoe = {
  name: "tictactoe",
  setup: newGame,
  disableUndo: true,
  moves: { move: ({ G, playerID }, move) => (play(G, Number(playerID), move) ? undefined : INVALID_MOVE) },
  turn: { maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.next } },
};

const server = Server({ games: [tictactoe], origins: [] });
// There is no option for the address, and the default is every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, listening) => listen(port, "127.0.0.1", listening);
const { appServer } = await server.run(0);
const { address, port } = appServer.address();
process.stdout.write(`${address}:${port}\n`);
