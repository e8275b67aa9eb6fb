// Package server puts a hub on the network: routes, identity, sockets, start and stop. [Serve] is
// the way in.
//
// # A request
//
// Every request passes front.go (proxies and the sub-path), guard.go (headers, origin and size) and
// sender.go (who asks, and how often), and then meets its handler in routes.go. A handler returns its
// error, and faults.go puts that into words. The handlers are in files by subject: api.go for
// programs, lobby.go and roompages.go for guests, host*.go for the console, tournament*.go and tv.go.
//
// # A move
//
// A socket reads a message and gives it to its feed, in roomfeed.go, which decodes the command and has
// the room do it. Once that is stored, the room wakes all its sockets. Each asks its own feed for news,
// and writes what the room's stage has drawn for its audience. Other live pages have pagefeed.go.
//
// # The parts
//
// What needs no handler is in packages under internal:
//
//   - socket runs WebSockets, and knows nothing of what they carry.
//   - wire is the JSON that they carry.
//   - stage draws a room or a live page once for all who see the same.
//   - director chooses the matches for the big screen.
//   - limit keeps rates and counts; the figures are in limits.go here.
//   - proxy undoes what a reverse proxy does to a request.
//   - lan finds the machine's address on the local network.
package server
