package formats

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// storedParty names what the first release did not have.
type storedParty struct {
	// Of each pair, the first has finished and the second is running.
	Quizzes, Arenas [2]string
	// Watched has a finished match with spectators' picks. Queued is running, with a queue and a clock of days.
	Watched, Queued string
}

// partyGuests play in the quizzes and the arenas, and in no other tournament.
func (s *site) partyGuests() []string { return s.guests[4:] }

// holdParty stores all of a party that is over.
func (s *site) holdParty(m *manifest) {
	m.Party = new(storedParty)
	check(s.hub.ChooseFace(s.Context(), s.guests[0], 7))
	check(s.hub.SaveList(s.Context(), rooms.List{ID: "animals", Game: "hangman", Name: "Tiere", Option: "de", Moves: []string{"set bär // braun"}}))
	m.Party.Quizzes[0] = s.startQuiz()
	s.finishQuiz(m.Party.Quizzes[0])
	m.Party.Arenas[0] = s.startArena()
	s.finishArena(m.Party.Arenas[0])

	watched := s.startRoom(m, rooms.Settings{Game: "mastermind"})
	s.send(watched, s.guests[0], rooms.Command{Kind: rooms.Play, Move: "set 1232"})
	s.send(watched, s.guests[2], rooms.Command{Kind: rooms.Predict, Seat: new(1)})
	s.send(watched, s.guests[3], rooms.Command{Kind: rooms.SealedGuess, Side: new(0), Text: "1232"})
	s.send(watched, s.guests[1], rooms.Command{Kind: rooms.Play, Move: "1122"})
	s.send(watched, s.guests[1], rooms.Command{Kind: rooms.Play, Move: "1232"})
	m.Party.Watched = watched
	check(s.hub.ChangeHouse(s.Context(), func(house *rooms.House) { house.Evenings = append(house.Evenings, time.Now()) }))
}

func (s *site) leavePartyRunning(m *manifest) {
	m.Party.Queued = s.startRoom(m, rooms.Settings{Game: "tictactoe", Clock: must(rooms.ParseTimeControl("259200/move"))})
	s.send(m.Party.Queued, s.guests[2], rooms.Command{Kind: rooms.Queue})

	arena := s.startArena()
	s.finish(s.arenaTable(arena))
	running := s.arenaTable(arena)
	s.step(running)
	s.step(running)

	code := s.startQuiz()
	s.guessIn(code, 1, "1122", "1232")
	s.guessIn(code, 2, "e", "z")
	m.Party.Quizzes[1], m.Party.Arenas[1] = code, arena
}

func (s *site) startRoom(m *manifest, settings rooms.Settings) string {
	code := must(s.hub.Create(s.Context(), s.guests[0], 0, settings))
	must(s.hub.Join(s.Context(), code, s.guests[1]))
	m.Rooms = append(m.Rooms, code)
	return code
}

func (s *site) startQuiz() string {
	code := must(s.hub.Quizzes().Create(s.Context(), s.guests[0], quiz.Plan{Rounds: []quiz.Round{
		{Game: "mastermind", Secret: "set 1232"}, {Game: "hangman", Secret: "set otter // it swims"}, {Game: "battleship"},
		{Game: "region", Setter: quiz.ByGuest}, {Game: "dice"},
	}}))
	for _, guest := range s.partyGuests() {
		check(s.hub.Quizzes().Join(s.Context(), code, guest))
	}
	s.tell(code, s.guests[0], quiz.Command{Kind: quiz.Start})
	return code
}

func (s *site) quizView(code, guest string) quiz.View {
	return must(s.hub.Quizzes().Look(s.Context(), code, guest))
}

// tell carries out a command on what the guest sees of a quiz now.
func (s *site) tell(code, guest string, c quiz.Command) {
	watch := must(s.hub.Quizzes().Watch(s.Context(), code, guest, func() {}))
	defer watch.Close()
	c.ID, c.Round, c.Turn = strconv.FormatUint(rand.Uint64(), 36), watch.View().Round, watch.View().Turn
	must(watch.Do(s.Context(), c))
}

// waitFor lets time pass until something holds.
func (s *site) waitFor(what string, holds func() bool) {
	for range maxSteps {
		if holds() {
			return
		}
		s.wait(time.Second)
	}
	s.Fatalf("%s never came", what)
}

// guessIn waits for a round, and has each player make one of the guesses.
func (s *site) guessIn(code string, round int, guesses ...string) {
	s.waitFor(fmt.Sprint("round ", round), func() bool {
		view := s.quizView(code, "")
		return view.Round == round && view.Phase == quiz.Guessing
	})
	for i, guest := range s.partyGuests() {
		s.tell(code, guest, quiz.Command{Kind: quiz.Play, Move: guesses[i]})
	}
}

// finishQuiz plays on from the round that a quiz is in, and checks that every round has counted.
func (s *site) finishQuiz(code string) {
	guesses := [][]string{{"1122", "1232"}, {"solve otter", "t"}, {"a1", "e5"}, {"total 40", "total 400"}, {"bet 8 10", "bet 6 20"}}
	for round := s.quizView(code, "").Round; round <= len(guesses); round++ {
		s.guessIn(code, round, guesses[round-1]...)
	}
	s.waitFor("the quiz's end", func() bool { return s.quizView(code, "").Phase == quiz.Finished })
	rounds := must(s.hub.Quizzes().Results(s.Context(), code)).Rounds
	for _, round := range rounds {
		if len(round.Attempts) != len(s.partyGuests()) {
			s.Errorf("round %d of %s has %d attempts", round.Number, code, len(round.Attempts))
		}
	}
	if len(rounds) != len(guesses) {
		s.Errorf("%s has %d rounds", code, len(rounds))
	}
}

func (s *site) startArena() string {
	plan := party.Plan{Name: "Late", Format: party.Arena, Minutes: 2, Games: []party.Game{{Name: "tictactoe"}}, Clock: must(rooms.ParseTimeControl("3600+2"))}
	id := must(s.party.Create(s.Context(), plan))
	for _, guest := range s.partyGuests() {
		check(s.party.Enter(s.Context(), id, guest))
	}
	check(s.party.Start(s.Context(), id))
	return id
}

// arenaTable waits for the room of an arena's next match, and returns nothing once the arena is over.
func (s *site) arenaTable(id string) (code string) {
	s.waitFor("a table", func() bool {
		for _, guest := range s.partyGuests() {
			s.party.Attend(id, guest)
		}
		if call := s.party.Call(s.Context(), s.partyGuests()[0]); call.Duty == party.Play {
			code = call.Table.Code
		}
		return code != "" || must(s.party.View(s.Context(), id)).Phase == party.Finished
	})
	return code
}

func (s *site) finishArena(id string) {
	for range maxSteps {
		code := s.arenaTable(id)
		if code == "" {
			break
		}
		s.finish(code)
	}
	if view := must(s.party.View(s.Context(), id)); view.Phase != party.Finished || len(view.Podium) == 0 {
		s.Errorf("the arena is %s, with a podium of %d", view.Phase, len(view.Podium))
	}
}

func (s *site) describeParty(m manifest, say func(string, ...any)) {
	ana := must(s.hub.Identify(s.Context(), m.Tokens[0]))
	say("%s has face %d, on evening %d", ana.Name, s.hub.FaceOf(ana.ID), len(s.hub.House().Evenings)+1)
	for _, list := range s.hub.Lists("hangman") {
		say("list %q in %s: %q", list.Name, list.Option, list.Moves)
	}
	for _, spectator := range must(s.hub.SpectatorsOf(s.Context(), m.Party.Watched, 1)) {
		say("spectator %s has %d points", spectator.Name, spectator.Points)
	}
	for _, waiting := range s.look(m.Party.Queued).View(rules.Spectator).Queue {
		say("%s is in the queue", waiting.Name)
	}
	for _, id := range m.Party.Arenas {
		s.describeTournament(id, say)
	}
	for _, code := range m.Party.Quizzes {
		s.describeQuiz(code, say)
	}
}

func (s *site) describeQuiz(code string, say func(string, ...any)) {
	view, results := s.quizView(code, ""), must(s.hub.Quizzes().Results(s.Context(), code))
	say("quiz %s of %s: %s, round %d of %d, %v left", code, view.Leader.Name, view.Phase, view.Round, view.Rounds, view.Left)
	for _, line := range results.Standings {
		say("quiz %s: %d. %s has %d, and now the moves %v", code, line.Rank, line.Name, line.Points, textsOf(s.quizView(code, line.Guest).Moves))
	}
	guesses := must(s.hub.Quizzes().Guesses(s.Context(), code))
	for _, round := range results.Rounds {
		say("quiz %s, round %d: %s, %q by the %s, rolls %q", code, round.Number, round.Game, round.Secret, round.Setter, round.Rolls)
		for _, mark := range round.Attempts {
			say("quiz %s, round %d: %d. %s, solved %t, %d points, by %v", code, round.Number, mark.Place, mark.Name, mark.Solved, mark.Points,
				textsOf(guesses[mark.Guest][round.Number]))
		}
	}
}

func textsOf(moves []quiz.Move) (texts []string) {
	for _, move := range moves {
		texts = append(texts, move.Text+" → "+move.Answer)
	}
	return texts
}
