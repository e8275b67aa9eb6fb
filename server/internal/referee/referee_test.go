package referee

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/parlour/parlour/rules"
)

// whisper is a game in which seat 0 says anything in secret, then chance does, and so on for ever.
type whisper struct {
	moves  int
	secret string
}

func (w whisper) Status() rules.Status {
	return rules.Turn([]rules.Seat{0, rules.Chance}[w.moves%2])
}

func (w whisper) Play(by rules.Seat, move string) (whisper, rules.Played, error) {
	if err := w.Status().Admit(by); err != nil {
		return w, rules.Played{}, err
	}
	return whisper{w.moves + 1, move}, rules.Played{Move: move, Public: "psst", Answer: "heard"}, nil
}

func (w whisper) View(seat rules.Seat) string {
	if seat == 0 {
		return w.secret
	}
	return ""
}

var whispers = rules.Define(rules.Definition[whisper, string]{
	Name:   "whisper",
	Start:  func(rules.Options) (whisper, error) { return whisper{}, nil },
	Chance: func(_ whisper, rng *rand.Rand) string { return strconv.Itoa(rng.Int()) },
	Bots: map[rules.Level]rules.Bot[string]{
		rules.Easy: func(context.Context, rules.Seat, string, *rand.Rand) string { return "hush" },
	},
})

func output(t *testing.T, config Config, input string) string {
	t.Helper()
	config.Game = whispers
	var out strings.Builder
	if err := Run(t.Context(), config, strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryLineGetsOneAnswer(t *testing.T) {
	longest := strings.Repeat("a", maxLine-len("0 "))
	for name, test := range map[string]struct{ input, want string }{
		"no input":           {"", ""},
		"no last newline":    {"0 a\nchance b", "a b"},
		"CRLF":               {"0 a\r\nnew\r\n", "a new"},
		"byte order mark":    {"\uFEFF0 a\n", "a"},
		"only a mark":        {"\uFEFF", ""},
		"spaces and tabs":    {" 0\t a \n", "a"},
		"blank lines":        {"\n \r\n0 a\n", "referee-line referee-line a"},
		"malformed lines":    {"0\n2 a\na\nnew 1\n", "referee-line referee-line referee-line referee-line"},
		"not UTF-8":          {"0 \xff\n0 a\n", "not-utf8 a"},
		"the longest line":   {"\uFEFF0 " + longest + "\r\nnew\n", longest + " new"},
		"one byte too long":  {"0 a" + longest + "\n0 b\n", "too-long b"},
		"far too long":       {strings.Repeat("0 a ", 1<<18) + "\n0 b\n", "too-long b"},
		"too long, and last": {strings.Repeat("0 a ", 1<<18), "too-long"},
		"a bot":              {"0 ?Easy\n", "hush"},
		"unknown levels":     {"0 ?genius\n0 ?\n", "unknown-level unknown-level"},
		"asked out of turn":  {"1 ?easy\nchance ?\n0 a\n0 ?easy\n", "not-your-turn not-your-turn a not-your-turn"},
		"chance at a level":  {"0 a\nchance ?easy\n", "a referee-line"},
		"a new match":        {"0 a\nnew\n0 b\n", "a new b"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for line := range strings.Lines(output(t, Config{}, test.input)) {
				var answer struct{ Move, Code string }
				if err := json.Unmarshal([]byte(line), &answer); err != nil {
					t.Fatal(err)
				}
				got = append(got, answer.Move+answer.Code)
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %.80q, want %.80q", got, test.want)
			}
		})
	}
}

func TestAnAnswerHasTheWholeMoveAndOneView(t *testing.T) {
	const start = `{"ok":true,"move":"<a&b>","answer":"heard","toAct":[],"chance":true,"outcome":null,"view":`
	for viewer, view := range map[rules.Seat]string{0: `"<a&b>"`, 1: `""`, rules.Spectator: `""`} {
		if got, want := output(t, Config{Viewer: viewer}, "0 <a&b>\n"), start+view+"}\n"; got != want {
			t.Errorf("as %v:\n got %swant %s", viewer, got, want)
		}
	}
}

func TestTheSeedDecidesChance(t *testing.T) {
	roll := func(seed int64) string { return output(t, Config{Seed: seed}, "0 a\nchance ?\n") }
	if first, again, other := roll(1), roll(1), roll(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave\n%s%s%s", first, again, other)
	}
}

func TestAFailedReadPlaysNoHalfLine(t *testing.T) {
	broken := errors.New("broken")
	var out strings.Builder
	err := Run(t.Context(), Config{Game: whispers}, io.MultiReader(strings.NewReader("0 a"), iotest.ErrReader(broken)), &out)
	if !errors.Is(err, broken) || out.Len() > 0 {
		t.Errorf("got %v, after the output %q", err, out.String())
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	_, out := io.Pipe()
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	if err := Run(t.Context(), Config{Game: whispers}, strings.NewReader("0 a\n"), out); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}
