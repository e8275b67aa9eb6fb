package drill

import (
	"flag"
	"testing"
)

var kills = flag.Int("kills", 4, "how often to kill the server under load")

func TestKillingTheServerLosesAndDoublesNoMove(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	l, rng := startLoad(t, site{n}, 32), random(0)
	for range *kills {
		l.advance(1 + rng.IntN(300))
		n.kill()
		n.start()
	}
	l.advance(100)
	l.finish()
	n.kill() // the audit reads what is on disk
	n.start()
	l.audit()
	if l.resent.Load() == 0 {
		t.Error("no kill caught a command under way")
	}
}
