package resultscsv

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

func TestAFirstMoveThatNeverCameIsAForfeitOnlyInATournament(t *testing.T) {
	for event, want := range map[string]string{
		"cup": ",cup,Ana,Boris,Ana,no-show,\"Boris never moved, so the tournament gives the point to Ana.\"\r\n",
		"":    ",,Ana,Boris,,called-off,The first move never came.\r\n",
	} {
		result := rooms.Result{
			Game: "tictactoe", Event: event, Players: [2]string{"a", "b"}, NoShow: rules.Seats{false, true},
			Outcome: rules.Outcome{Winner: rules.Nobody, Reason: rooms.ReasonCalledOff},
		}
		got := string(Encode(i18n.Match("en"), []rooms.Result{result}, map[string]string{"a": "Ana", "b": "Boris"}, ','))
		if !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}
