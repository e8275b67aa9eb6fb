package main

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyForALongRead(t *testing.T) {
	for _, test := range []struct {
		size  int64
		pause time.Duration
		want  string
	}{
		{4 * megabyte, time.Millisecond, ""},
		{4 * megabyte, 200 * time.Millisecond, "\rRead 3 MB of 4 (75%)\rRead 4 MB of 4 (100%)\r                     \r"},
		{0, 200 * time.Millisecond, "\rRead 3 MB\rRead 4 MB\r         \r"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			meter := newProgress(readerFunc(func(p []byte) (int, error) {
				time.Sleep(test.pause)
				return len(p), nil
			}), test.size, &terminal)
			for range 4 {
				if _, err := io.ReadFull(meter, make([]byte, megabyte)); err != nil {
					t.Fatal(err)
				}
			}
			meter.erase()
			if terminal.String() != test.want {
				t.Errorf("showed %q, want %q", terminal.String(), test.want)
			}
		})
	}
}
