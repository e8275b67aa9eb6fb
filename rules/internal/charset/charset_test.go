package charset_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/parlour/parlour/rules/internal/charset"
)

func TestEveryEncodingReadsTheSame(t *testing.T) {
	russian := []string{"Круг 2", "круг 2", "КВАДРАТ;3", "Прямоугольник 2 3", `[White "Ёлкин Я."]`, "Circle 1 # радиус"}
	anything := append([]string{"", "a", "Circle 2\r\n", "Ђорђе и Đorđe ½"}, russian...)
	for name, c := range map[string]struct {
		encoding encoding.Encoding
		texts    []string
	}{
		"UTF-8":              {unicode.UTF8, anything},
		"UTF-8 with mark":    {unicode.UTF8BOM, anything},
		"UTF-16LE":           {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), anything},
		"UTF-16BE":           {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), anything},
		"UTF-16LE with mark": {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), anything},
		"UTF-16BE with mark": {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), anything},
		"Windows-1251":       {charmap.Windows1251, append([]string{"Троугао 3 4 5", "Ђорђе Јовић", "№ 5 — «Кубок»"}, russian...)},
		"CP866":              {charmap.CodePage866, russian},
		"Windows-1250":       {charmap.Windows1250, []string{"Četvorougao 2", "Petrović", "Đorđe", "kružnica", "Dvořák", "Łódź"}},
		"Windows-1252": {charmap.Windows1252, []string{
			"René", "Sèvres", "Søren Müller", "João", "España", "½-½", "1\u00a0000", "2 × 3", "it’s — “so”",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, text := range c.texts {
				for _, lead := range []int{0, 511, 40_000} {
					want := strings.Repeat("\n", lead) + text
					saved, err := c.encoding.NewEncoder().String(want)
					if err != nil {
						t.Fatal(err)
					}
					whole := charset.NewReader(iotest.DataErrReader(strings.NewReader(saved)))
					bytewise := iotest.OneByteReader(charset.NewReader(iotest.OneByteReader(strings.NewReader(saved))))
					for _, r := range []io.Reader{whole, bytewise} {
						if got, err := io.ReadAll(r); err != nil || string(got) != want {
							t.Errorf("%q after %d lines reads as %q, %v", text, lead, bytes.TrimLeft(got, "\n"), err)
						}
					}
				}
			}
		})
	}
}

func TestStrayByteLeavesUTF8Alone(t *testing.T) {
	const text = "Круг \xff 2"
	if got, err := io.ReadAll(charset.NewReader(strings.NewReader(text))); err != nil || string(got) != text {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFailureFollowsTheTextBeforeIt(t *testing.T) {
	broken := errors.New("broken disk")
	for _, text := range []string{"", "Circle", "Круг", strings.Repeat("a", 600) + "Круг"} {
		got, err := io.ReadAll(charset.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken))))
		if string(got) != text || !errors.Is(err, broken) {
			t.Errorf("%q reads as %q, %v", text, got, err)
		}
	}
}

func BenchmarkReader(b *testing.B) {
	for name, line := range map[string]string{"ASCII": "Circle 2\n", "UTF-8": "Круг 2\n", "Windows-1251": "\xca\xf0\xf3\xe3 2\n"} {
		text := strings.Repeat(line, 1<<20)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := io.Copy(io.Discard, charset.NewReader(strings.NewReader(text))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
