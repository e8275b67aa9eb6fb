package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/web/i18n"
)

// quizTwins are two quizzes that differ in the secret that a guest sets, in the secret of the next
// round, and in what a rival guesses. The rival's guesses cost the same lives.
type quizTwins struct {
	game, options string
	secrets       [2]string
	rival         [2][]string
	// The guesser and the loser get the same answers in both. The loser's attempt ends with the last.
	guesser, loser []string
}

// emptyRows has 50 squares that are water in fleet and movedFleet.
func emptyRows() (squares []string) {
	for _, row := range []int{2, 4, 6, 8, 9} {
		for _, column := range "abcdefghij" {
			squares = append(squares, fmt.Sprintf("%c%d", column, row))
		}
	}
	return squares
}

var twinQuizzes = []quizTwins{
	{"hangman", `{"lives":2}`, [2]string{"set cat // pet", "set côt // pet"}, [2][]string{{"b", "t"}, {"d", "c"}}, []string{"c", "z"}, []string{"x", "solve cut"}},
	{
		"mastermind", `{"guesses":6}`, [2]string{"set 1234", "set 1243"}, [2][]string{{"1111"}, {"3456"}},
		[]string{"1111", "2156"}, []string{"5555", "6666", "5556", "5566", "5666", "6555"},
	},
	{"battleship", `{"shots":"50"}`, [2]string{fleet, movedFleet}, [2][]string{{"a1"}, {"j9"}}, []string{"a1", "e1"}, emptyRows()},
	{
		"region", `{}`, [2]string{fiveFigures + "Rect,2,1", fiveFigures + "Rect,2,1.004"}, [2][]string{{"total 1"}, {"total 900"}},
		[]string{"total 40"}, []string{"total 500", "rank A,F,D,C,B"},
	},
	{"dice", `{}`, [2]string{}, [2][]string{{"bet 8 10"}, {"bet 5 100"}}, []string{"bet 7 1"}, nil},
}

func TestEveryGameOfAQuizHasTwins(t *testing.T) {
	t.Parallel()
	for _, game := range catalog.Games() {
		_, inQuizzes := game.Quiz()
		if hasTwins := slices.ContainsFunc(twinQuizzes, func(q quizTwins) bool { return q.game == game.Name() }); hasTwins != inQuizzes {
			t.Errorf("%s is played in quizzes: %t; has twins: %t", game.Name(), inQuizzes, hasTwins)
		}
	}
}

// The twins are played on virtual time, so even their countdowns agree.
func TestInAQuizNeitherTheSecretNorARivalsGuessChangesAByteBeforeTheReveal(t *testing.T) {
	t.Parallel()
	quizzes := twinQuizzes
	if testing.Short() {
		quizzes = quizzes[:1]
	}
	for _, twins := range quizzes {
		t.Run(twins.game, func(t *testing.T) {
			t.Parallel()
			var heard [2]recording
			for twin := range heard {
				synctest.Test(t, func(t *testing.T) { heard[twin] = twins.record(openFixture(t, inMemory), twin) })
			}
			for channel, sent := range heard[0].during {
				if other := heard[1].during[channel]; sent != other || sent == "" {
					t.Errorf("%s: %s", channel, difference(sent, other))
				}
			}
			// The reveal lays both open, which shows that the comparison could see a leak.
			for channel, sent := range heard[0].after {
				if sent == heard[1].after[channel] && twins.secrets[0] != "" {
					t.Errorf("%s: nothing differs at the reveal", channel)
				}
			}
		})
	}
}

// quizListeners is everybody who must learn nothing, on every road.
type quizListeners struct {
	*fixture
	code    string
	readers map[string]client
	sockets map[string]*pageReader
	// steady replaces the codes and ids, which are random.
	steady *strings.Replacer
}

func (twins quizTwins) record(f *fixture, twin int) recording {
	setter, guesser, leader := f.ana, f.roles[asPlayer], f.roles[asHost]
	loser, rival := f.guest("Dunja"), f.guest("Gleb")
	loser.chooseFace(1)
	rival.chooseFace(2)
	round := fmt.Sprintf(`{"game":%q,"options":%s,"seconds":600,"setter":"guest"}`, twins.game, twins.options)
	if twins.secrets[twin] == "" {
		round = fmt.Sprintf(`{"game":%q,"seconds":600}`, twins.game)
	}
	later := fmt.Sprintf(`{"game":"hangman","secret":%q}`, [2]string{"set heron // bird", "set otter // beast"}[twin])
	code := leader.createQuiz(`{"rounds":[`+round+`,`+later+`]}`, setter, guesser, loser, rival)
	leading, setting, rivalling := leader.enterQuiz(code), setter.enterQuiz(code), rival.enterQuiz(code)
	guessing, losing := guesser.enterQuiz(code), loser.enterQuiz(code)

	l := f.listenToQuiz(code, map[string]client{
		"guesser": guesser, "loser": loser, "leader": leader, "watcher": f.roles[asSpectator], "stranger": f.roles[asStranger],
	}, setter, rival)
	heard := recording{transcripts{}, transcripts{}}
	leading.lead("start")
	l.listen(heard.during)
	if twins.secrets[twin] != "" {
		setting.guess(twins.secrets[twin])
		l.listen(heard.during)
	}
	leading.lead("next")
	for _, turn := range []struct {
		name  string
		by    *peer
		moves []string
	}{{"", rivalling, twins.rival[twin]}, {"guesser", guessing, twins.guesser}, {"loser", losing, twins.loser}} {
		l.listen(heard.during)
		for _, move := range turn.moves {
			if answer := turn.by.guess(move); turn.name != "" {
				heard.during.add(turn.name+", answers", answer)
			}
			l.readSockets(heard.during)
		}
	}
	if twins.loser != nil {
		loser.get(quizAPI(code)).has(`{"phase":"guessing","toAct":false}`)
		loser.get(quizAPI(code)).says(`"winner":0`)
	}
	l.listen(heard.during)
	l.readRoutes(heard.during)

	leading.lead("next")
	l.listen(heard.after)
	heard.after.add("results", l.steady.Replace(f.stranger().get(quizAPI(code)+"/results").raw))
	return heard
}

func (f *fixture) listenToQuiz(code string, readers map[string]client, others ...client) *quizListeners {
	l := &quizListeners{fixture: f, code: code, readers: readers, sockets: map[string]*pageReader{}}
	random := []string{code, "CODE"}
	for _, name := range []string{"guesser", "loser", "leader", "watcher", "stranger"} {
		if readers[name].token != "" {
			others = append(others, readers[name])
		}
		l.sockets[name+", states"] = readers[name].openPage(quizAPI(code) + "/socket?progress")
		for _, lang := range i18n.Languages() {
			l.sockets[name+", patches in "+lang.Code] = readers[name].openPage(quizAPI(code) + "/socket?format=html&lang=" + lang.Code)
		}
	}
	f.stranger().openPage("/tv/socket") // keeps the screens current
	for i, guest := range others {
		random = append(random, f.idOf(guest), fmt.Sprint("GUEST", i))
	}
	l.steady = strings.NewReplacer(random...)
	return l
}

func (l *quizListeners) readSockets(heard transcripts) {
	passASecond()
	for name, socket := range l.sockets {
		for len(socket.arrived) > 0 {
			heard.add(name, l.steady.Replace(<-socket.arrived))
		}
	}
	// A screen's timer and the quiz's fire in the same instant, so either of two patches may bring a change.
	// Patches are the differences between frames, and so whole frames are compared.
	for _, path := range []string{"/tv/socket", "/q/" + l.code + "/tv/socket"} {
		screen := l.stranger().dial(path)
		heard.add(l.steady.Replace(path), l.steady.Replace(screen.next().raw))
		must(l.t, screen.conn.Close())
	}
}

func (l *quizListeners) listen(heard transcripts) {
	l.readSockets(heard)
	for name, reader := range l.readers {
		paths := []string{quizAPI(l.code), "/q/" + l.code}
		if name == "stranger" { // whom a page would make a new guest
			paths = []string{quizAPI(l.code), "/tv", "/q/" + l.code + "/tv"}
		}
		for _, path := range paths {
			heard.add(l.steady.Replace(name+", "+path), l.steady.Replace(reader.get(path).is(http.StatusOK).raw))
		}
	}
}

// readRoutes gets all else that could tell of a quiz: the results, the lobby, the console, the metrics and the log.
func (l *quizListeners) readRoutes(heard transcripts) {
	have := wildcards{"{code}quiz": l.code}
	for _, row := range routeRows {
		aboutOthers := row.needs != "quiz" && wildcard.MatchString(row.pattern+row.query)
		if row.posts() || aboutOthers || row.isSocket() || strings.HasSuffix(row.pattern, ".svg") {
			continue
		}
		for _, role := range []int{asPlayer, asHost} {
			reply := l.prepare(row, have).by(l.roles[role])
			if row.pattern == "GET /metrics" {
				reply.raw = steadyMetrics(reply.raw)
			}
			heard.add(roleNames[role]+", "+row.pattern, l.steady.Replace(fmt.Sprint(reply.status, reply.raw)))
		}
	}
	heard.add("log", l.log.take())
}
