package wordlist

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Before changing a figure here, check that no word has gone: stored matches depend on them all.
func TestTheListsHaveNotChanged(t *testing.T) {
	for list, want := range map[string]string{
		"en": "83791 words, 2efaefb99bf6d187",
		"ru": "135536 words, 3e4d23e8151ff75f",
		"de": "271569 words, 99520f1f486158c8",
		"es": "85838 words, 5108b2873187d33b",
		"fr": "66218 words, ed00cf836c09279c",
		"sr": "163564 words, 895039f3273df2b5",
	} {
		words := Named(list).sorted()
		sum := sha256.Sum256([]byte(strings.Join(words, "\n")))
		if got := fmt.Sprintf("%d words, %x", len(words), sum[:8]); got != want {
			t.Errorf("%s: got %s, want %s", list, got, want)
		}
	}
}

func TestPackingKeepsEachWordOnce(t *testing.T) {
	// Ten shared bytes are counted by the same byte as ends a line.
	want := []string{"a", "strawberry", "strawberry's", strings.Repeat("я", 200), strings.Repeat("я", 201)}
	packed, err := Pack(slices.Concat(want[2:], want))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := unpack(packed); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		open("sr.gz").Has("реч")
	}
}
