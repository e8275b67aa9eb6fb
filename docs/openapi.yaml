openapi: 3.1.0
info:
  title: Parlour
  version: "1"
  summary: Find a room over HTTP, and play over a WebSocket.
  description: |
    api.md is the guide to this file, with every refusal, and operations.md has the limits. games.md has each game's options,
    moves and views. Ignore fields, codes and message types that you do not know: more may be added.
  license: {name: MIT, identifier: MIT}
servers:
  - url: "{site}"
    variables:
      site: {default: "http://127.0.0.1:9000", description: "The server's address, with its sub-path if it has one."}
tags:
  - {name: rooms, description: "Guests, games, rooms and matches"}
  - {name: quizzes, description: "One secret, and everybody guessing"}
  - {name: tournaments, description: Tournaments and the leaderboard}
  - {name: operations, description: Probes and metrics}
security: [{}, {guest: []}]

paths:
  /api/v1/guests:
    post:
      operationId: createGuest
      tags: [rooms]
      summary: Become a guest
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, description: "Up to 24 characters. Made up if empty, or if the host allows no other."}
      responses:
        "201":
          description: The guest. The token is never shown again.
          content:
            application/json:
              schema:
                type: object
                required: [id, name, token]
                properties:
                  id: {type: string}
                  name: {type: string}
                  token: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/games:
    get:
      operationId: listGames
      tags: [rooms]
      summary: List the games
      responses:
        "200":
          description: Every game.
          content:
            application/json:
              schema:
                type: object
                required: [games]
                properties:
                  games: {type: array, items: {$ref: "#/components/schemas/Game"}}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/rooms:
    get:
      operationId: listRooms
      tags: [rooms]
      summary: List the listed rooms that are waiting or playing
      parameters:
        - {name: after, in: query, schema: {type: string}, description: The `next` of the page before.}
      responses:
        "200":
          description: A page of rooms.
          content:
            application/json:
              schema:
                type: object
                required: [rooms, next]
                properties:
                  rooms: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/ListedRoom"}}
                  next: {type: [string, "null"], description: Null on the last page.}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createRoom
      tags: [rooms]
      summary: Open a room
      security: [{guest: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game]
              properties:
                game: {type: string}
                options: {$ref: "#/components/schemas/GivenOptions"}
                seat: {$ref: "#/components/schemas/Seat", default: 0}
                bot: {$ref: "#/components/schemas/Level"}
                clock: {$ref: "#/components/schemas/TimeControl"}
                listed: {type: boolean, default: true, description: "False keeps the room out of the lobby, the list and pairing."}
      responses:
        "201": {$ref: "#/components/responses/Seated"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/pairings:
    post:
      operationId: pair
      tags: [rooms]
      summary: Join the matching room that has waited longest, or else open one
      description: Asking again gives the same room, unless another guest waits by then. The caller then joins them, and their own room closes.
      security: [{guest: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                game: {type: string, description: Any game if empty.}
                options: {$ref: "#/components/schemas/GivenOptions"}
                clock: {$ref: "#/components/schemas/TimeControl"}
      responses:
        "200": {$ref: "#/components/responses/Seated"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/rooms/{code}:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: showRoom
      tags: [rooms]
      summary: Look at a room
      responses:
        "200":
          description: What the caller's seat may know.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/State"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/rooms/{code}/join:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      operationId: joinRoom
      tags: [rooms]
      summary: Take the free seat
      security: [{guest: []}]
      responses:
        "200":
          description: The caller's seat, the same when repeated.
          content:
            application/json:
              schema:
                type: object
                required: [seat]
                properties:
                  seat: {$ref: "#/components/schemas/Seat"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "410": {$ref: "#/components/responses/Gone"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/rooms/{code}/matches/{n}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - {name: "n", in: path, required: true, schema: {type: integer, minimum: 1}, description: The match's number in its room.}
    get:
      operationId: showMatch
      tags: [rooms]
      summary: Read a finished match, with its secrets
      responses:
        "200":
          description: The match.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Match"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/rooms/{code}/socket:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      operationId: openSocket
      tags: [rooms]
      summary: Play or watch over a WebSocket
      description: Each text frame is one JSON object, a ClientMessage or a ServerMessage. Whoever has no seat watches.
      parameters:
        - {name: presence, in: query, schema: {type: string}, description: "With any value or none, asks for Presence messages."}
        - {name: audience, in: query, schema: {type: string}, description: "With any value or none, asks for Audience and Reactions messages."}
      x-messages:
        client: {schema: {$ref: "#/components/schemas/ClientMessage"}}
        server: {schema: {$ref: "#/components/schemas/ServerMessage"}}
      responses:
        "101": {description: "The socket is open, and a State follows."}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/quizzes:
    post:
      operationId: createQuiz
      tags: [quizzes]
      summary: Open a quiz, which its leader has not joined
      security: [{guest: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                rounds: {type: array, minItems: 1, maxItems: 50, items: {$ref: "#/components/schemas/PlannedRound"}, description: The default mix if absent.}
                listed: {type: boolean, default: true, description: "False invites nobody, and keeps the quiz out of the lobby and off /tv."}
      responses:
        "201":
          description: The quiz and its page.
          content:
            application/json:
              schema:
                type: object
                required: [code, url]
                properties:
                  code: {type: string}
                  url: {type: string, format: uri}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/quizzes/{code}:
    parameters: [{$ref: "#/components/parameters/Quiz"}]
    get:
      operationId: showQuiz
      tags: [quizzes]
      summary: Look at a quiz
      responses:
        "200":
          description: What the caller may know.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QuizState"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/quizzes/{code}/join:
    parameters: [{$ref: "#/components/parameters/Quiz"}]
    post:
      operationId: joinQuiz
      tags: [quizzes]
      summary: Play, from the next round if one is under way
      security: [{guest: []}]
      responses:
        "200":
          description: The same when repeated.
          content:
            application/json:
              schema:
                type: object
                required: [joined]
                properties:
                  joined: {const: true}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/quizzes/{code}/socket:
    parameters: [{$ref: "#/components/parameters/Quiz"}]
    get:
      operationId: openQuizSocket
      tags: [quizzes]
      summary: Play, lead or watch over a WebSocket
      description: Each text frame is one JSON object, a QuizClientMessage or a QuizServerMessage. Whoever has not joined watches.
      parameters:
        - {name: progress, in: query, schema: {type: string}, description: "With any value or none, asks for QuizProgress messages."}
      x-messages:
        client: {schema: {$ref: "#/components/schemas/QuizClientMessage"}}
        server: {schema: {$ref: "#/components/schemas/QuizServerMessage"}}
      responses:
        "101": {description: "The socket is open, and a QuizState follows."}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/quizzes/{code}/results:
    parameters: [{$ref: "#/components/parameters/Quiz"}]
    get:
      operationId: showQuizResults
      tags: [quizzes]
      summary: Read all the standings, and the rounds that have been revealed
      responses:
        "200":
          description: The results so far.
          content:
            application/json:
              schema:
                type: object
                required: [standings, rounds]
                properties:
                  standings: {type: array, items: {$ref: "#/components/schemas/QuizStanding"}}
                  rounds: {type: array, items: {$ref: "#/components/schemas/RevealedRound"}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments:
    get:
      operationId: listTournaments
      tags: [tournaments]
      summary: List the tournaments
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                type: object
                required: [tournaments]
                properties:
                  tournaments: {type: array, items: {$ref: "#/components/schemas/TournamentSummary"}}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createTournament
      tags: [tournaments]
      summary: Announce a tournament
      security: [{host: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Plan"}
      responses:
        "201":
          description: The tournament and its page.
          content:
            application/json:
              schema:
                type: object
                required: [id, url]
                properties:
                  id: {type: string}
                  url: {type: string, format: uri}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}:
    parameters: [{$ref: "#/components/parameters/Tournament"}, {$ref: "#/components/parameters/Detail"}]
    get:
      operationId: showTournament
      tags: [tournaments]
      summary: Look at a tournament, and at what the caller is to do
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}/socket:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    get:
      operationId: followTournament
      tags: [tournaments]
      summary: Hear over a WebSocket what the caller is to do
      description: Each text frame is one JSON object. The socket takes no commands, and answers any message with a Pong.
      x-messages:
        client: {schema: {$ref: "#/components/schemas/Ping"}}
        server:
          schema:
            oneOf: [{$ref: "#/components/schemas/TournamentMessage"}, {$ref: "#/components/schemas/Pong"}]
      responses:
        "101": {description: "The socket is open, and a TournamentMessage follows."}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}/start:
    parameters: [{$ref: "#/components/parameters/Tournament"}, {$ref: "#/components/parameters/Detail"}]
    post:
      operationId: startTournament
      tags: [tournaments]
      summary: Start the first round
      security: [{host: []}]
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/Tournament"}, {$ref: "#/components/parameters/Detail"}]
    post:
      operationId: cancelTournament
      tags: [tournaments]
      summary: End a tournament without a podium
      security: [{host: []}]
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}/enter:
    parameters: [{$ref: "#/components/parameters/Tournament"}, {$ref: "#/components/parameters/Detail"}]
    post:
      operationId: enterTournament
      tags: [tournaments]
      summary: Enter, or come back after withdrawing
      security: [{guest: []}]
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}/withdraw:
    parameters: [{$ref: "#/components/parameters/Tournament"}, {$ref: "#/components/parameters/Detail"}]
    post:
      operationId: withdrawFromTournament
      tags: [tournaments]
      summary: Withdraw
      security: [{guest: []}]
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/tournaments/{id}/ready:
    parameters: [{$ref: "#/components/parameters/Tournament"}, {$ref: "#/components/parameters/Detail"}]
    post:
      operationId: answerReadyCheck
      tags: [tournaments]
      summary: Answer the ready check
      security: [{guest: []}]
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/v1/leaderboard:
    get:
      operationId: showLeaderboard
      tags: [tournaments]
      summary: Rank the guests, over all games and in each
      parameters:
        - {name: evening, in: query, schema: {type: integer, minimum: 1}, description: By default the latest.}
      responses:
        "200":
          description: Best first.
          content:
            application/json:
              schema:
                type: object
                required: [overall, games, spectators, evening, evenings]
                properties:
                  evening: {type: integer, minimum: 1}
                  evenings: {type: integer, minimum: 1, description: How many there have been.}
                  spectators: {$ref: "#/components/schemas/Leaders", description: By the points for predictions and sealed guesses.}
                  overall: {$ref: "#/components/schemas/Leaders"}
                  games:
                    type: array
                    items:
                      type: object
                      required: [game, leaders]
                      properties:
                        game: {type: string}
                        leaders: {$ref: "#/components/schemas/Leaders"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Refused"}

  /healthz:
    get:
      operationId: health
      tags: [operations]
      summary: Ask whether the process answers
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}

  /readyz:
    get:
      operationId: readiness
      tags: [operations]
      summary: Ask whether guests should be sent here
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /metrics:
    get:
      operationId: metrics
      tags: [operations]
      summary: Read the metrics
      security: [{host: []}]
      responses:
        "200":
          description: Prometheus text.
          content:
            text/plain:
              schema: {type: string}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

components:
  securitySchemes:
    guest: {type: http, scheme: bearer, description: The token that createGuest gave.}
    host: {type: http, scheme: bearer, description: The host key.}

  parameters:
    Room: {name: code, in: path, required: true, schema: {type: string}, description: "The room's code, in either case."}
    Quiz: {name: code, in: path, required: true, schema: {type: string}, description: "The quiz's code, in either case."}
    Tournament: {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    Detail:
      name: detail
      in: query
      description: With `status` the reply is a TournamentStatus. With `round` its `tables` are only the latest round's, or an arena's open ones and the last twelve others.
      schema: {type: string, enum: [status, round, all], default: all}

  responses:
    OK:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [ok]
            properties:
              ok: {const: true}
    Seated:
      description: The room, its page and the caller's seat.
      content:
        application/json:
          schema:
            type: object
            required: [code, url, seat]
            properties:
              code: {type: string}
              url: {type: string, format: uri}
              seat: {$ref: "#/components/schemas/Seat"}
    Tournament:
      description: The tournament as it now stands.
      content:
        application/json:
          schema:
            anyOf: [{$ref: "#/components/schemas/Tournament"}, {$ref: "#/components/schemas/TournamentStatus"}]
    BadRequest:
      description: The request is malformed, or asks for what cannot be.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Unauthorized:
      description: The token or the host key is missing or wrong.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Forbidden:
      description: The request comes from another site, the host lets no new guests in, or a quiz's leader has removed the caller.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotFound:
      description: There is no such room, match, quiz or tournament.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Conflict:
      description: The room, the quiz or the tournament is in no state for this.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Gone:
      description: The room is closed.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    TooLarge:
      description: The body is over 64 KiB.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Unavailable:
      description: The server is stopping, or its store takes no writes.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Refused:
      description: Any other refusal, such as 429 beyond a limit, or 503 while the store fails.
      headers:
        Retry-After: {schema: {type: integer}, description: "With 429, the seconds to wait."}
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

  schemas:
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string, description: What a program goes by.}
        reason: {type: string, enum: [removed], description: "With `bad-token`, if the host has removed the guest."}
        round: {type: integer, description: "The round of a new quiz that is refused, from 1."}
        message: {type: string, description: "For people, in the language of `?lang=` or `Accept-Language`."}

    # Games and rooms

    Seat: {type: integer, enum: [0, 1]}
    SeatOrNull: {type: [integer, "null"], enum: [0, 1, null]}
    Seats: {type: array, uniqueItems: true, items: {$ref: "#/components/schemas/Seat"}}
    Level: {type: string, description: One of the game's `bots`., examples: [easy, medium, hard]}
    Phase: {type: string, enum: [waiting, playing, finished, closed]}
    TimeControl:
      type: string
      description: A bank and an increment, or a time for each move, in seconds, from 5 to 14 days. Empty for no clock.
      pattern: ^([0-9]+(\+[0-9]+|/move)?)?$
      examples: ["300+2", "30/move"]
    Options: {type: object, description: The value of every option., additionalProperties: {type: string}}
    GivenOptions:
      type: object
      description: The options that differ from the game's defaults.
      additionalProperties: {type: [string, integer]}
    View: {type: [object, "null"], description: "The game's own view, or null before the first match.", additionalProperties: true}
    Game:
      type: object
      required: [name, title, options, bots]
      properties:
        name: {type: string}
        title: {type: string}
        options:
          type: array
          items:
            type: object
            required: [name, default]
            properties:
              name: {type: string}
              default: {type: string}
              choices: {type: array, items: {type: string}}
              min: {type: integer, default: 0}
              max: {type: integer}
        bots: {type: array, items: {$ref: "#/components/schemas/Level"}}
    Players:
      type: array
      description: By seat, with null for a free one. A solo room has one seat.
      maxItems: 2
      items:
        type: [object, "null"]
        properties:
          name: {type: string}
          bot: {$ref: "#/components/schemas/Level"}
          transferred: {const: true, description: The host has moved this player to another device.}
    ListedRoom:
      type: object
      required: [code, game, phase, options, clock, players]
      properties:
        code: {type: string}
        game: {type: string}
        phase: {$ref: "#/components/schemas/Phase"}
        options: {$ref: "#/components/schemas/Options"}
        clock: {$ref: "#/components/schemas/TimeControl"}
        players: {$ref: "#/components/schemas/Players"}
    Outcome:
      type: object
      required: [winner, reason]
      properties:
        winner: {$ref: "#/components/schemas/SeatOrNull"}
        reason: {type: string, examples: [solved, resigned, timeout]}
    Move:
      type: object
      required: [number, seat, move, answer]
      properties:
        number: {type: integer, minimum: 1}
        seat: {enum: [0, 1, chance]}
        move: {type: string, description: Without its secret until the match is over.}
        answer: {type: string}
    Match:
      type: object
      required: [code, match, game, revision, options, clock, players, started, ended, moves, outcome, view, spectators]
      properties:
        code: {type: string}
        match: {type: integer, minimum: 1}
        game: {type: string}
        revision: {type: integer, description: Of the game's rules.}
        options: {$ref: "#/components/schemas/Options"}
        clock: {$ref: "#/components/schemas/TimeControl"}
        players: {$ref: "#/components/schemas/Players"}
        started: {type: string, format: date-time}
        ended: {type: string, format: date-time}
        moves: {type: array, items: {$ref: "#/components/schemas/Move"}}
        outcome: {$ref: "#/components/schemas/Outcome"}
        view: {$ref: "#/components/schemas/View"}
        spectators: {$ref: "#/components/schemas/Spectators", description: Everybody who predicted or guessed.}
    Spectators:
      type: array
      description: The best first.
      items:
        type: object
        required: [name, points]
        properties:
          name: {type: string}
          points: {type: integer}
          predicted: {type: integer, description: "The move before which they named the winner, if that earned points."}
          knew: {type: integer, description: "The move before which they sealed the secret, if that earned points."}

    # From the server's end of the socket

    ServerMessage:
      oneOf:
        - $ref: "#/components/schemas/State"
        - $ref: "#/components/schemas/Ack"
        - $ref: "#/components/schemas/Refusal"
        - $ref: "#/components/schemas/ChatLine"
        - $ref: "#/components/schemas/Presence"
        - $ref: "#/components/schemas/Audience"
        - $ref: "#/components/schemas/Reactions"
        - $ref: "#/components/schemas/Pong"
    State:
      type: object
      description: Comes on connecting and after every change.
      required: [type, phase, match, turn, seat, toAct, outcome, view, game, options, players, score, last, offer, clock]
      properties:
        type: {enum: [state]}
        phase: {$ref: "#/components/schemas/Phase"}
        match: {type: integer, minimum: 0, description: "Counts from 1, and is 0 while the room waits."}
        turn: {type: integer, description: To send back as received.}
        seat: {$ref: "#/components/schemas/SeatOrNull"}
        toAct: {$ref: "#/components/schemas/Seats"}
        outcome: {oneOf: [{$ref: "#/components/schemas/Outcome"}, {type: "null"}]}
        view: {$ref: "#/components/schemas/View"}
        game: {type: string}
        options: {$ref: "#/components/schemas/Options"}
        players: {$ref: "#/components/schemas/Players"}
        score:
          type: object
          required: [wins, draws]
          properties:
            wins: {type: array, minItems: 2, maxItems: 2, items: {type: integer}, description: By present seat.}
            draws: {type: integer}
        last: {oneOf: [{$ref: "#/components/schemas/Move"}, {type: "null"}]}
        offer:
          type: [object, "null"]
          required: [type, seat]
          properties:
            type: {enum: [draw, takeback, rematch, another-game]}
            game: {type: string, description: With `another-game`.}
            seat: {$ref: "#/components/schemas/Seat"}
        clock:
          type: [object, "null"]
          required: [control, left, running]
          properties:
            control: {$ref: "#/components/schemas/TimeControl"}
            left: {type: array, maxItems: 2, items: {type: integer}, description: "By seat, in milliseconds."}
            running: {$ref: "#/components/schemas/Seats"}
        noShow: {$ref: "#/components/schemas/Seats", description: Only if the match was called off because these seats made no first move.}
        queue:
          type: array
          description: Who waits to play the winner, the next first.
          items: {type: object, required: [name], properties: {name: {type: string}}}
        streak:
          type: object
          description: The wins in a row of whoever holds the table, where there is a queue or an earlier room.
          required: [seat, wins]
          properties:
            seat: {$ref: "#/components/schemas/Seat"}
            wins: {type: integer, minimum: 1}
        next: {type: string, description: The code of the room that play has moved on to. Connect to it.}
    Ack:
      type: object
      description: The command is on disk. The State that shows it comes after.
      required: [type, id, answer]
      properties:
        type: {enum: [ack]}
        id: {type: string}
        answer: {type: string}
    Refusal:
      type: object
      description: |
        Changes nothing, except that a command refused with `unavailable`, `disk-full`, `read-only` or
        `no-quorum` may still turn out to be stored. Resend that with the same `id`.
      $ref: "#/components/schemas/Error"
      required: [type, id]
      properties:
        type: {enum: [refused]}
        id: {type: string, description: Empty if none could be read.}
        at: {type: array, items: {type: string}, description: The squares or fields to blame.}
    ChatLine:
      type: object
      description: The players' channel is theirs alone. They get the spectators' once the match is over, and the waiting room's once the first is.
      required: [type, number, name, spectators]
      oneOf: [{required: [text]}, {required: [phrase]}]
      properties:
        type: {enum: [chat]}
        number: {type: integer, description: Rises within a channel.}
        name: {type: string}
        spectators: {type: boolean, description: Whether the channel is the spectators'.}
        text: {type: string}
        phrase: {$ref: "#/components/schemas/Phrase"}
    Phrase: {type: string, enum: [hello, good-luck, nice, oops, thanks, good-game]}
    Presence:
      type: object
      required: [type, spectators, gone]
      properties:
        type: {enum: [presence]}
        spectators: {type: integer, minimum: 0}
        gone: {$ref: "#/components/schemas/Seats"}
    Audience:
      type: object
      description: Comes in batches once a spectator has made a pick. Players get it only when the match is over.
      required: [type, match, split, sealed, best]
      properties:
        type: {enum: [audience]}
        match: {type: integer}
        split: {type: array, minItems: 2, maxItems: 2, items: {type: integer}, description: "The predictions, by seat."}
        sealed: {type: integer, description: How many sealed guesses there are.}
        best: {$ref: "#/components/schemas/Spectators", description: "Up to five who have earned points, once the match is over."}
    Reaction: {type: string, enum: [applause, laugh, wow, heart, think, ouch]}
    Reactions:
      type: object
      description: One batch, in which a guest counts once.
      required: [type, counts]
      properties:
        type: {enum: [reactions]}
        counts: {type: object, propertyNames: {$ref: "#/components/schemas/Reaction"}, additionalProperties: {type: integer}}
    Pong:
      type: object
      required: [type]
      properties:
        type: {enum: [pong]}

    # From the client's end

    ClientMessage:
      oneOf:
        - $ref: "#/components/schemas/MoveCommand"
        - $ref: "#/components/schemas/OfferCommand"
        - $ref: "#/components/schemas/PlainCommand"
        - $ref: "#/components/schemas/BotCommand"
        - $ref: "#/components/schemas/ChatCommand"
        - $ref: "#/components/schemas/AnotherGameCommand"
        - $ref: "#/components/schemas/PredictCommand"
        - $ref: "#/components/schemas/SealedGuessCommand"
        - $ref: "#/components/schemas/ReactCommand"
        - $ref: "#/components/schemas/Ping"
    Command:
      type: object
      description: Gets one Ack or Refusal. Sent again with the same `id`, it takes effect once.
      required: [type, id, match]
      properties:
        id: {type: string, minLength: 1, maxLength: 64}
        match: {type: integer, description: As in the latest State.}
        turn: {type: integer, description: As in the latest State.}
    MoveCommand:
      $ref: "#/components/schemas/Command"
      required: [turn, move]
      properties:
        type: {enum: [move]}
        move: {type: string, description: "In the game's own text, of up to 4,096 bytes."}
    OfferCommand:
      description: The first to send offers, and the second accepts.
      $ref: "#/components/schemas/Command"
      required: [turn]
      properties:
        type: {enum: [draw, takeback, rematch]}
        keepSeats: {type: boolean, description: "Makes a rematch against a bot start at once, in the same seats. Two guests always swap."}
    PlainCommand:
      description: A `claim` needs an opponent who is to act, and has been gone for a minute since the match began to wait for them.
      $ref: "#/components/schemas/Command"
      properties:
        type: {enum: [resign, decline, claim, cancel, play-next, queue, unqueue]}
    BotCommand:
      description: Gives the free seat of a waiting room to a bot.
      $ref: "#/components/schemas/Command"
      required: [level]
      properties:
        type: {enum: [bot]}
        level: {$ref: "#/components/schemas/Level"}
    ChatCommand:
      $ref: "#/components/schemas/Command"
      oneOf: [{required: [text]}, {required: [phrase]}]
      properties:
        type: {enum: [chat]}
        text: {type: string, description: Up to 200 characters.}
        phrase: {$ref: "#/components/schemas/Phrase"}
    AnotherGameCommand:
      description: Offers a game after a match. Without `game`, or with the one on offer, it accepts.
      $ref: "#/components/schemas/Command"
      properties:
        type: {enum: [another-game]}
        game: {type: string}
    PredictCommand:
      $ref: "#/components/schemas/Command"
      required: [seat]
      properties:
        type: {enum: [predict]}
        seat: {$ref: "#/components/schemas/Seat"}
    SealedGuessCommand:
      $ref: "#/components/schemas/Command"
      required: [side, text]
      properties:
        type: {enum: [sealed-guess]}
        side: {$ref: "#/components/schemas/Seat", description: The seat that set the secret.}
        text: {type: string, description: "The phrase, the code, the total, or a square that has not been shot."}
    ReactCommand:
      description: It is not stored, so it counts again if it is sent again.
      $ref: "#/components/schemas/Command"
      required: [reaction]
      properties:
        type: {enum: [react]}
        reaction: {$ref: "#/components/schemas/Reaction"}
    Ping:
      type: object
      required: [type]
      properties:
        type: {enum: [ping]}

    # Quizzes

    QuizPhase: {type: string, enum: [gathering, setting, guessing, reveal, finished]}
    QuizSetter: {type: string, enum: [house, guest, leader]}
    PlannedRound:
      type: object
      required: [game]
      properties:
        game: {type: string}
        options: {$ref: "#/components/schemas/GivenOptions"}
        seconds: {type: integer, minimum: 5, maximum: 600, description: "The time to guess, or to bet before each roll."}
        setter: {$ref: "#/components/schemas/QuizSetter", default: house}
        secret: {type: string, description: "The game's own move. It implies the setter `leader`."}
        list: {type: boolean, description: Has the house draw from the host's list for the game.}
    RevealedRound:
      $ref: "#/components/schemas/PlannedRound"
      required: [round, setter, setBy, setterPoints, attempts]
      properties:
        round: {type: integer, minimum: 1}
        setBy: {oneOf: [{$ref: "#/components/schemas/Person"}, {type: "null"}], description: Null for the house.}
        setterPoints: {type: integer}
        rolls: {$ref: "#/components/schemas/Rolls"}
        attempts: {type: array, items: {$ref: "#/components/schemas/Mark"}, description: "Everybody who guessed, the best first."}
    Rolls: {type: array, items: {type: string}, description: "Chance's moves in the round. One is empty if nobody had bet."}
    Person:
      type: object
      required: [guest, name]
      properties:
        guest: {type: string, description: The guest's id.}
        name: {type: string}
    QuizStanding:
      $ref: "#/components/schemas/Person"
      required: [rank, points, gained, rankBefore]
      properties:
        rank: {type: integer, description: Players who are level share one.}
        points: {type: integer}
        gained: {type: integer, description: At the latest reveal.}
        rankBefore: {type: integer, description: Before the latest reveal.}
    Mark:
      $ref: "#/components/schemas/Person"
      required: [place, solved, guesses, points]
      properties:
        place: {type: integer}
        solved: {type: boolean}
        guesses: {type: integer}
        points: {type: integer}
    QuizServerMessage:
      oneOf:
        - $ref: "#/components/schemas/QuizState"
        - $ref: "#/components/schemas/QuizProgress"
        - $ref: "#/components/schemas/Ack"
        - $ref: "#/components/schemas/Refusal"
        - $ref: "#/components/schemas/Pong"
    QuizState:
      type: object
      description: Comes on connecting, and after every change but another player's guess.
      required: [type, phase, round, turn, game, role, toAct, view, left, paused, points, rank, standings, rounds, players, leader, locked, joined, leads, seat, outcome, last, mark]
      properties:
        type: {enum: [state]}
        phase: {$ref: "#/components/schemas/QuizPhase"}
        round: {type: integer, minimum: 0, description: "Counts from 1, and is 0 while the quiz gathers."}
        turn: {type: integer, description: To send back as received.}
        game: {type: string, description: Empty before the first round and after the last.}
        role: {enum: [guesser, setter, watcher]}
        toAct: {type: boolean, description: Whether the caller may move.}
        view: {$ref: "#/components/schemas/View", description: Of a one-way match. A guesser's lacks the secret until the reveal.}
        left: {type: integer, description: The milliseconds until the phase ends.}
        paused: {type: boolean, description: Whether `left` stands still.}
        leaderPaused: {const: true, description: "The quiz itself is paused, and takes no moves."}
        name: {type: string, description: "The caller's, once they have joined."}
        points: {type: integer}
        rank: {type: integer, description: 0 for someone who has not joined.}
        standings: {type: array, maxItems: 10, items: {$ref: "#/components/schemas/QuizStanding"}}
        rounds: {type: integer}
        players: {type: integer}
        options: {$ref: "#/components/schemas/Options"}
        leader: {$ref: "#/components/schemas/Person"}
        setter: {$ref: "#/components/schemas/QuizSetter", description: As planned.}
        setBy: {$ref: "#/components/schemas/Person", description: "Who has set the secret, or is asked to. Absent for the house."}
        secretSet: {const: true}
        replaced: {const: true, description: The house has set another secret instead.}
        rolls: {$ref: "#/components/schemas/Rolls"}
        reveal:
          type: object
          required: [solvers, guessers, setterPoints, score, reach]
          properties:
            solvers: {type: integer}
            guessers: {type: integer, description: Those who guessed or were connected.}
            setterPoints: {type: integer}
            score: {type: integer, description: "What ranked the caller's attempt, if solved. Higher is better."}
            reach: {type: integer, description: "What ranked it first, if not solved."}
        locked: {type: boolean}
        leaderGone: {const: true, description: Any player may start or resume.}
        cancelled: {const: true}
        next: {type: string, description: The code of the quiz that the company has gone on to.}
        joined: {type: boolean}
        leads: {type: boolean}
        removed: {const: true}
        seat: {$ref: "#/components/schemas/SeatOrNull", description: The caller's in `view`.}
        outcome: {oneOf: [{$ref: "#/components/schemas/Outcome"}, {type: "null"}], description: Of the caller's attempt.}
        last:
          type: [object, "null"]
          required: [seat, move, answer]
          properties:
            seat: {enum: [0, 1, chance]}
            move: {type: string}
            answer: {type: string}
        mark: {oneOf: [{$ref: "#/components/schemas/Mark"}, {type: "null"}], description: The caller's at the reveal.}
    QuizProgress:
      type: object
      description: The race, a few times a second at most, while the caller may not move.
      required: [type, round, finished, guessers]
      properties:
        type: {enum: [progress]}
        round: {type: integer}
        finished: {type: integer}
        guessers:
          type: array
          items:
            $ref: "#/components/schemas/Person"
            required: [guesses, lives, finished]
            properties:
              guesses: {type: integer}
              lives: {type: integer, description: "-1 if there is no limit. In Dice, the balance."}
              finished: {type: boolean}
    QuizClientMessage:
      oneOf:
        - $ref: "#/components/schemas/QuizMoveCommand"
        - $ref: "#/components/schemas/QuizPlainCommand"
        - $ref: "#/components/schemas/QuizRemoveCommand"
        - $ref: "#/components/schemas/Ping"
    QuizCommand:
      type: object
      description: Gets one Ack or Refusal. Sent again with the same `id`, it takes effect once.
      required: [type, id, round]
      properties:
        id: {type: string, minLength: 1, maxLength: 64}
        round: {type: integer, description: As in the latest QuizState.}
        turn: {type: integer, description: As in the latest QuizState.}
        phase: {$ref: "#/components/schemas/QuizPhase", description: Makes a leader's command stale in any other phase.}
    QuizMoveCommand:
      description: A guess, a bet or a guest's secret.
      $ref: "#/components/schemas/QuizCommand"
      required: [turn, move]
      properties:
        type: {enum: [move]}
        move: {type: string, description: "In the game's own text, of up to 4,096 bytes."}
    QuizPlainCommand:
      description: |
        `again` is any player's, and its answer is the next quiz's code. The others are the leader's: `next` ends the
        phase, `lock` closes entry, `replace` has the house set another secret, and `cancel` ends the quiz.
      $ref: "#/components/schemas/QuizCommand"
      properties:
        type: {enum: [start, next, pause, resume, lock, unlock, replace, cancel, again]}
    QuizRemoveCommand:
      $ref: "#/components/schemas/QuizCommand"
      required: [guest]
      properties:
        type: {enum: [remove]}
        guest: {type: string}

    # Tournaments

    Format: {type: string, enum: [round-robin, knockout, swiss, arena]}
    Plan:
      type: object
      required: [format]
      properties:
        name: {type: string, description: Up to 48 characters.}
        format: {$ref: "#/components/schemas/Format"}
        games:
          type: array
          description: "One to a round, and then from the first again. By default Hangman, Mastermind, five in a row and dice."
          minItems: 1
          maxItems: 20
          items:
            type: object
            required: [game]
            properties:
              game: {type: string}
              options: {$ref: "#/components/schemas/GivenOptions"}
        clock: {$ref: "#/components/schemas/TimeControl", minLength: 1, description: "Required, except that an arena has 180+2 by default."}
        minutes: {type: integer, minimum: 1, maximum: 240, default: 20, description: The length of an arena.}
        rounds: {type: integer, maximum: 20, description: The length of a Swiss. By default it suits the field.}
        bot: {$ref: "#/components/schemas/Level", description: Plays the odd one out in place of a bye. A knockout has none.}
        countdown: {type: integer, minimum: 5, maximum: 600, default: 60, description: The seconds that a table waits.}
    TournamentSummary:
      type: object
      required: [id, name, format, games, clock, bot, countdown, phase, players, round, lastRound]
      properties:
        id: {type: string}
        name: {type: string}
        format: {$ref: "#/components/schemas/Format"}
        games:
          type: array
          items:
            type: object
            required: [game, options]
            properties:
              game: {type: string}
              options: {$ref: "#/components/schemas/Options"}
        clock: {$ref: "#/components/schemas/TimeControl"}
        bot: {type: string, description: "The level that plays the odd one out, or empty."}
        countdown: {type: integer, description: In seconds.}
        phase: {type: string, enum: [entering, running, finished, cancelled]}
        players: {type: integer}
        round: {type: integer}
        lastRound: {type: integer}
        minutes: {type: integer, description: Only for an arena.}
    TournamentStatus:
      $ref: "#/components/schemas/TournamentSummary"
      required: [duty, table, seat, admits, paused, remaining]
      properties:
        duty:
          type: string
          description: What the caller is to do. Empty for someone who has not entered.
          enum: ["", await-start, await-opponent, await-round, get-ready, play, sit-out, away, rest]
        table: {oneOf: [{$ref: "#/components/schemas/Table"}, {type: "null"}], description: The caller's in this round.}
        seat: {$ref: "#/components/schemas/SeatOrNull"}
        admits: {type: boolean, description: Whether a newcomer can enter.}
        paused: {type: boolean}
        remaining: {type: integer, description: An estimate of the milliseconds to the finish.}
    TournamentMessage:
      $ref: "#/components/schemas/TournamentStatus"
      description: Comes on connecting, and when anything in it but `remaining` and `readyIn` has changed, at most four times a second.
      required: [type]
      properties:
        type: {enum: [tournament]}
    Tournament:
      $ref: "#/components/schemas/TournamentStatus"
      required: [tables, standings, podium, tieBreaks, bracket]
      properties:
        tables: {type: array, items: {$ref: "#/components/schemas/Table"}}
        standings: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        podium: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        tieBreaks:
          type: array
          description: The names of each standing's `tieBreaks`, in the order in which they count.
          items: {enum: [head-to-head, buchholz, sonneborn-berger, wins]}
        bracket:
          type: array
          description: A knockout's rounds.
          items: {type: array, items: {$ref: "#/components/schemas/Tie"}}
    Entrant:
      type: object
      required: [id, name]
      properties:
        id: {type: string, description: Empty where no guest has the place.}
        name: {type: string}
        bot: {$ref: "#/components/schemas/Level"}
    Pair: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/components/schemas/Entrant"}}
    Table:
      type: object
      required: [number, round, game, state, players, ready, readyIn, result, points]
      properties:
        number: {type: integer}
        round: {type: integer}
        game: {type: string}
        state: {type: string, enum: [calling, playing, done]}
        players: {$ref: "#/components/schemas/Pair"}
        ready: {type: array, minItems: 2, maxItems: 2, items: {type: boolean}}
        readyIn: {type: integer, description: In milliseconds.}
        code: {type: string, description: "The room, once there is one."}
        result: {oneOf: [{$ref: "#/components/schemas/Outcome"}, {type: "null"}], description: "Its reason may also be `bye`, `no-show` or `withdrawn`."}
        points: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
        replay: {const: true, description: A knockout match that is played again for want of a winner.}
    Tie:
      type: object
      required: [players, seeds, winner, bySeed, tables]
      properties:
        players: {$ref: "#/components/schemas/Pair"}
        seeds: {type: array, minItems: 2, maxItems: 2, items: {type: integer}}
        winner: {$ref: "#/components/schemas/SeatOrNull"}
        bySeed: {type: boolean}
        tables: {type: array, items: {type: integer}, description: Their numbers.}
    Tally:
      type: object
      required: [rank, player, points, wins, draws, losses]
      properties:
        rank: {type: integer}
        player: {$ref: "#/components/schemas/Entrant"}
        points: {type: number}
        wins: {type: integer}
        draws: {type: integer}
        losses: {type: integer}
    Standing:
      $ref: "#/components/schemas/Tally"
      required: [byes, tieBreaks]
      properties:
        byes: {type: integer}
        streak: {type: integer, description: The latest wins in a row in an arena.}
        tieBreaks: {type: array, items: {type: number}}
        withdrawn: {const: true}
        out: {const: true}
    Leaders:
      type: array
      maxItems: 128
      items:
        $ref: "#/components/schemas/Tally"
        properties:
          rating: {type: integer, description: Only in the list of a game that is rated.}
