// Package server puts a hub on the network. [Serve] is the way in. This package only connects the
// packages under internal, in parts.go, and lists every route with its guards, in routes.go.
//
// # A request
//
// A request passes proxy, which undoes what a reverse proxy did, and then router, which sets the
// headers, has identity find out who sent it, and charges it to that client's limits. The route's
// guards come next, and then its handler, which gets the client as an argument. A handler returns
// its error, and httpx turns that into a status and a message.
//
// To add a route or a page, write its handler in the package for its area, and give it a line in
// routes.go. The areas are under internal/handlers: api, pages, people, quizzes, tournaments,
// console, transfer, bigscreen and monitor.
//
// # A move
//
// socket reads a message and gives it to its feed, in socket/feed/room.go, which has wire decode it
// and the room do it. Once the move is stored, the room wakes all its sockets. Each asks its feed
// for updates, which render draws once for each audience, and writes them.
//
// # The other packages
//
//   - site knows the server's address, its cookies, and a reader's language.
//   - presence knows who has a page open, and holds their challenges and other calls.
//   - limit has every rate and count.
//   - lan finds the machine's address on the local network.
package server
