package duel

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
)

// TestMain lets the test binary stand in for a contestant's program.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "contestant" {
		contestant(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

// contestant takes the first free square of tic-tac-toe, unless it is to misbehave.
func contestant(manner string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var turn struct{ View struct{ Rows []string } }
		_ = json.Unmarshal(lines.Bytes(), &turn)
		free := strings.Index(strings.Join(turn.View.Rows, ""), ".")
		switch manner {
		case "crashes":
			os.Exit(3)
		case "cheats":
			fmt.Println("z9")
		case "hangs":
			interrupted := make(chan os.Signal, 1)
			signal.Notify(interrupted, os.Interrupt)
			<-interrupted
		default:
			fmt.Printf("%c%d\r\n", 'a'+free%3, 1+free/3)
		}
	}
}

func results(t *testing.T, moveTime time.Duration, first, second string) (all []Result) {
	t.Helper()
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	game, _ := catalog.Games().Find("tictactoe")
	config := Config{Game: game, Openings: []rules.Options{nil}, Games: 2, MoveTime: moveTime}
	for i, manner := range []string{first, second} {
		if config.Contestants[i] = Program([]string{os.Args[0], "contestant", manner}, io.Discard); manner == "easy" {
			config.Contestants[i] = Bot(rules.Easy)
		}
	}
	for result, err := range Play(t.Context(), config) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, result)
	}
	return all
}

func TestProgramsChangeSeats(t *testing.T) {
	// The first free square each time wins for whoever starts, by the fourth mark.
	all := results(t, time.Minute, "plays", "plays")
	if len(all) != 2 || all[0].Winner != 0 || all[1].Winner != 1 || all[1].Moves != [2]int{3, 4} || all[1].Reason != "line" {
		t.Errorf("%+v", all)
	}
}

func TestACrashAnIllegalMoveOrSilenceLosesThatGame(t *testing.T) {
	for manner, forfeits := range map[string]func(error) bool{
		"crashes": func(err error) bool { return errors.Is(err, errExited) },
		"cheats":  func(err error) bool { return errors.As(err, new(IllegalMove)) },
		"hangs":   func(err error) bool { return errors.Is(err, errSilent) },
	} {
		moveTime := time.Minute
		if manner == "hangs" {
			moveTime = time.Millisecond
		}
		all := results(t, moveTime, "easy", manner)
		if len(all) != 2 || all[0].Winner != 0 || all[1].Winner != 0 || !forfeits(all[0].Forfeit) || !forfeits(all[1].Forfeit) {
			t.Errorf("a program that %s: %+v", manner, all)
		}
	}
}

func TestTheScoreHasItsStandardError(t *testing.T) {
	score := Score{Wins: 60, Draws: 30, Losses: 10}
	if got, want := score.String(), "+60 =30 -10, 75.0% ± 3.4"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}
