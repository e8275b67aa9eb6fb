// Package drill is tests that put the real program under load on loopback, and then kill it, stop it
// or keep it running, alone or as three nodes on three NATS servers.
// They run with PARLOUR_TESTS=all, and have long forms:
//
//	PARLOUR_TESTS=all go test ./server/internal/drill -v -run Kill -kills 200
//	PARLOUR_TESTS=all go test ./server/internal/drill -v -run Soak -soak 10m -timeout 30m
//
// By the word in their names:
//
//   - Kill: kill -9 while 32 rooms play. Every acknowledged move must be there once, though unanswered commands
//     are resent.
//   - Quiz: a quiz through kill -9 in every phase, a backup of every phase, migrate, and the death of a
//     cluster's nodes. No guess is lost or doubled, no round is skipped, and no countdown runs meanwhile.
//   - Soak: guests, bots, spectators, pages and broken links come and go. At rest, goroutines are within the 16
//     kept for writing, and the live heap within 2 MiB of its size after a warm-up.
//   - TenTimes: on Linux, under a 512 MiB cap on writable memory, 300 guests, a full tournament, 300 rematches,
//     each game at its largest, 1,500 rounds of dice and the largest uploads. Every page is asked for 16 times
//     at once, and its size and the peak memory are printed.
//   - Cluster: racing moves, a killed node and leader, a rolling restart and a lost quorum.
package drill
