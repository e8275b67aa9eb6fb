package rooms_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func TestMatchesThatDifferOnlyInASecretLookTheSame(t *testing.T) {
	for _, test := range []struct {
		game    string
		secrets [2]string
		replies []string
	}{
		{"mastermind", [2]string{"set 1234", "set 1243"}, []string{"1111", "5566", "2222"}},
		{"mastermind mode=two-way", [2]string{"set 1234", "set 4321"}, []string{"set 1111", "5566"}},
		{"duel", [2]string{"1", "9"}, nil},
	} {
		var own, others [2][]rooms.View
		for i, secret := range test.secrets {
			inWorld(t, func(w *world) {
				ana, bob := w.start(game(test.game, "60+1"))
				look := func() {
					w.pass(time.Second)
					own[i] = append(own[i], anywhere(ana.view()))
					for _, seat := range []rules.Seat{1, rules.Spectator, rules.Chance, rules.Hindsight} {
						others[i] = append(others[i], anywhere(bob.Latest().CommentedView(seat)))
					}
				}
				ana.play(secret)
				look()
				for _, reply := range test.replies {
					bob.play(reply)
					look()
				}
			})
		}
		equal(t, test.game, others[0], others[1])
		if fmt.Sprint(own[0]) == fmt.Sprint(own[1]) {
			t.Errorf("%s: the secret does not show to its owner", test.game)
		}
	}
}

func TestSecretsShowOnceTheMatchIsOverHoweverItEnds(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("duel", ""))
		ana.play("7")
		bob.do(rooms.Resign)
		view := w.look(ana.Code())
		equal(w, "move and picks", []any{view.Recent[0].Text, view.Board.(duelView).Picks}, []any{"7", [2]int{7, 0}})
	})
}

func TestAViewHoldsTheLastMovesAndATranscriptAll(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind", ""))
		ana.play("set 1234")
		for range 9 {
			bob.play("1111")
		}
		recent := bob.view().Recent
		equal(w, "recent moves", []int{recent[0].Number, len(recent)}, []int{3, 8})
		w.pass(time.Minute)
		bob.play("1234")
		ana.do(rooms.Rematch)
		bob.do(rooms.Rematch)

		transcript, err := bob.Latest().Transcript(1)
		w.must(err)
		equal(w, "moves", []any{transcript.Moves[0].Text, len(transcript.Moves)}, []any{"set 1234", 11})
		equal(w, "players", transcript.Players, []rooms.Player{{ID: w.ana, Face: w.hub.FaceOf(w.ana), Name: "Ana"}, {ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob"}})
		equal(w, "outcome", *transcript.Outcome, rules.Outcome{Winner: 1, Reason: "solved"})
		equal(w, "length", transcript.Ended.Sub(transcript.Started), time.Minute)
		for number, code := range map[int]string{0: "no-match", 3: "no-match"} {
			_, err := bob.Latest().Transcript(number)
			w.refused(err, code)
		}
	})
}

func TestARunningMatchKeepsItsSecretsInATranscriptAndInThePast(t *testing.T) {
	inWorld(t, func(w *world) {
		var seen [][]any
		for _, code := range []string{"1234", "4321"} {
			ana, bob := w.start(game("mastermind", ""))
			ana.play("set " + code)
			bob.play("5555")
			bob.play("6666")
			running, err := bob.Latest().Transcript(1)
			w.must(err)
			known := []any{running.Moves, running.Board, running.Outcome}
			// A player who looks back once the match is over still sees only what they knew then.
			bob.do(rooms.Resign)
			for _, seat := range []rules.Seat{1, rules.Spectator, rules.Hindsight} {
				for plies := range 3 {
					known = append(known, *bob.Latest().Recall(seat, plies))
				}
			}
			seen = append(seen, known)
			equal(w, "the latest position is past", bob.Latest().Recall(1, 3) != nil, false)
		}
		equal(w, "what others know", seen[0], seen[1])
	})
}

// anywhere takes from a view what is drawn at random for each room and guest.
func anywhere(view rooms.View) rooms.View {
	view.Code = ""
	for seat := range view.Players {
		view.Players[seat].ID, view.Players[seat].Face = "", 0
	}
	return view
}
