package stage

import "testing"

func TestAStageLastsAsLongAsItsSockets(t *testing.T) {
	var all Stages
	first := all.Enter("A")
	if all.Enter("A") != first || all.Enter("B") == first {
		t.Error("stages are not one for each room")
	}
	all.Leave("A")
	if all.byRoom["A"] != first {
		t.Error("a stage went while it had a socket")
	}
	all.Leave("A")
	if all.byRoom["A"] != nil {
		t.Error("a stage outlived its sockets")
	}
}
