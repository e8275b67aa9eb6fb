// Tic-tac-toe on Colyseus, which sends each change at once instead of on its next tick.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { newGame, play } from "./tictactoe.js";

const Game = schema(
  { cells: t.string(), match: t.number(), next: t.number(), over: t.boolean(), offered: t.boolean() },
  "Game",
);

class TicTacToe extends Room {
  onCreate() {
    this.state = Object.assign(new Game(), newGame());
    this.onMessage("move", (client, move) => {
      if (!play(this.state, client.userData.player, move)) return client.send("refused");
      client.send("ack");
      this.broadcastPatch();
    });
  }

  onJoin(client, { player }) {
    client.userData = { player };
    // Otherwise the setting up of the state would come as a patch, and pass for a move.
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("tictactoe", TicTacToe);
await server.listen(0, "127.0.0.1");
const { address, port } = transport.server.address();
process.stdout.write(`${address}:${port}\n`);
