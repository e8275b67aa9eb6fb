package lesson_test

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/lesson"
)

func TestListsFromOtherProgramsAreReadOrDoubted(t *testing.T) {
	const pair = "otter // it swims | badger // it digs"
	for _, c := range []struct{ file, want, doubts string }{
		{"otter\nbadger\nice cream\no'clock\nmerry-go-round", "otter | badger | ice cream | o'clock | merry-go-round", ""},
		{"otter\tit swims\nbadger\tit digs", pair, ""},
		{"otter|it swims\nbadger|it digs", pair, ""},
		{"otter => it swims\nbadger => it digs", pair, ""},
		{"Front,Back\notter,it swims\nbadger,it digs", pair, ""},
		{"- **otter**: it swims\n- [ ] *badger* - it digs", pair, ""},
		{"| Tier | Was es tut |\n|---|:--|\n| otter | it swims |\n| `badger` | it digs |", pair, ""},
		{"1.  otter - it swims\n2.badger - it digs", pair, ""},
		{"otter,it swims,,\nbadger,it digs,,\n,,,", pair, ""},
		{"#separator:Semicolon\n#columns:Id;Back;Front\n#guid column:1\nx1;it swims;otter\nx2;it digs;badger", pair, ""},
		{"#separator:tab\n#notetype column:1\n#deck column:2\nBasic\tZoo\totter\tit swims\nBasic\tZoo\tbadger\tit digs", pair, ""},
		{
			"#separator:tab\n#html:true\n#tags column:3\n<b>otter</b>\tit swims<br>on its back\tweek1\nheron&nbsp;\ta tall bird[sound:h.mp3]\tweek1",
			"otter // it swims on its back | heron // a tall bird", "",
		},
		{"### Week 1\notter, badger, heron\n\n### Week 2\nvole, newt, toad", "1 list-heading | otter | badger | heron | 4 list-heading | vole | newt | toad", ""},
		{"Week 1:\n" + "otter, badger, " + strings.Repeat("x", 70) + ", " + strings.Repeat("y", 70), "1 list-heading | otter | badger | " + strings.Repeat("x", 70) + " | " + strings.Repeat("y", 70), ""},
		{"## Week 1\n\nAnimals of the river, and of the wood\n\n1. otter\n2. badger\n3. heron", "1 list-heading | 3 list-heading | otter | badger | heron", ""},
		{"Animals\n=======\notter\nbadger", "1 list-heading | otter | badger", ""},
		{"1. otter      3. heron\n2. badger     4. stoat", "otter | heron | badger | stoat", ""},
		{"look before you leap\nbetter late than never", "look before you leap | better late than never", ""},
		{"left,right\nup,down\nfront,back\nhot,cold", "left // right | up // down | front // back | hot // cold", ""},
		{"| Word | Meaning |\n|:-|:-|\n| otter | it swims |\n\n| Word | Meaning |\n|-|-|\n| badger | it digs |", "otter // it swims | 5 list-heading | badger // it digs", ""},
		{"- **otter** it swims\n- **badger** it digs", pair, ""},
		{"a. otter\nb. badger", "otter | badger", ""},
		{"o\totter\no\tbadger", "otter | badger", ""},
		{"Name: ______\notter\nbadger", "1 list-heading | otter | badger", ""},
		{"snow\t_ n _ w\nsum\t2*3*4", "snow // _ n _ w | sum // 2*3*4", ""},
		{"le chat\nla pomme de terre\nle chien", "le chat | la pomme de terre | le chien", ""},

		{"English,Spanish\nDog,Perro\nCat,Gato", "English // Spanish | Dog // Perro | Cat // Gato", "header"},
		{"Herbst\n\nHund\nKatze", "Herbst | Hund | Katze", "header"},
		{"otter\nChallenge Words\nbadger", "otter | Challenge Words | badger", "odd-words"},
		{"Monday: rain, train, paint\nTuesday: day, may, say", "Monday // rain, train, paint | Tuesday // day, may, say", "columns"},
		{"rain train paint snail tail", "rain train paint snail tail", "odd-words"},
		{"otter—a swimmer\nbadger → digs", "otter—a swimmer | badger → digs", "odd-words"},
		{"otter-a swimmer\nbadger-a digger", "otter-a swimmer | badger-a digger", "separator"},
		{"1. otter\n   - swims\n2. badger\n   - digs", "otter | swims | badger | digs", "lines"},
		{"otter\nswims\n\nbadger\ndigs", "otter | swims | badger | digs", "lines"},
		{"otter\tit swims\nand dives\nbadger\tit digs", "otter // it swims | and dives | badger // it digs", "lines"},
		{"Word,Hint,Word,Hint\notter,it swims,badger,it digs", "otter // it swims", "columns"},
		{"zoo,otter\nzoo,heron\nfarm,cow\nfarm,hen", "zoo // otter | 2 list-repeat | farm // cow | 4 list-repeat", "columns"},
		{"otter\ta <b>swimmer</b>", "otter // a <b>swimmer</b>", "odd-words"},
		{"KŠse\nStra§e", "KŠse | Stra§e", "odd-words"},
		{"#separator:tab\n#html:false\nU1.001\totter\t(n)\tit swims\nU1.002\tbadger\t(n)\tit digs", pair, "columns"},
		{"otter/////it swims\nbadger/////it digs\nslow, steady and green/////a tortoise", pair + " | slow, steady and green // a tortoise", "odd-words"},
		{"otter, badger, heron\nvole, newt, toad", "otter | badger | heron | vole | newt | toad", "cells"},
		{"otter;it swims\nbadger,it digs", "otter // it swims | badger,it digs", "separator odd-words"},
		{"otter   heron\nbadger  stoat", "otter // heron | badger // stoat", "separator"},
		{"otter\nslow, steady\nvole\nnewt", "otter | slow // steady | vole | newt", "separator"},
		{"Animal,Habit\notter,it swims\nbadger,it digs", "Animal // Habit | " + pair, "header"},
		{"<b>otter</b>\nheron&nbsp;", "<b>otter</b> | heron&nbsp;", "odd-words"},
		{"otter (n)\tit swims\nbadger\tit digs", "otter (n) // it swims | badger // it digs", "odd-words"},
		{"otter,it swims;badger,it digs", "otter | it swims;badger | it digs", "cells odd-words"},
		{"otter\nthese are the animals of the river\nvole", "otter | these are the animals of the river | vole", "odd-words"},
		{"otter|it\nvole\nnewt", "otterit | vole | newt", "odd-words"},
		{"выдра\nбарсук\notter", "1 cyrillic-letter | 2 cyrillic-letter | otter", "alphabet"},
	} {
		reading, err := lesson.Preview([]byte(c.file), nil, nil)
		if got, doubts := summary(c.file, "en"), strings.Join(reading.Doubts, " "); err != nil || got != c.want || doubts != c.doubts {
			t.Errorf("%q gives %q with the doubts %q and %v", c.file, got, doubts, err)
		}
	}
}

func TestABarThatSplitsADigraphPartsNoCells(t *testing.T) {
	const file = "in|jekcija\nkonj\nkuća"
	reading, _ := lesson.Preview([]byte(file), rules.Options{"alphabet": "sr-Latn"}, nil)
	if got := summary(file, "sr-Latn"); got != "in|jekcija | konj | kuća" || reading.Doubts != nil {
		t.Errorf("got %q, with the doubts %v", got, reading.Doubts)
	}
}

func TestAGivenLayoutIsFollowed(t *testing.T) {
	const file = "Animal§Habit§Level\n<i>otter</i>§it swims§one\nbadger§it digs§two"
	for want, layout := range map[string]lesson.Layout{
		"otter:it swims badger:it digs":                  {Separator: "§", Header: 1, Word: 1, Hint: 2, HTML: true},
		"it swims:one it digs:two":                       {Separator: "§", Header: 1, Word: 2, Hint: lesson.Rest},
		"Level: one: two:":                               {Separator: "§", Word: 3},
		"badger: it digs: two:":                          {Separator: "§", Header: 2, Word: lesson.EveryCell},
		"<i>otter</i>§it swims§one: badger§it digs§two:": {Header: 1, Word: 1},
	} {
		reading, err := lesson.Preview([]byte(file), nil, &layout)
		var got []string
		for _, word := range reading.Words {
			if word.Fault == nil {
				got = append(got, word.Text+":"+word.Hint)
			}
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%+v gives %q and %v", layout, got, err)
		}
	}
}

func FuzzAnyLayoutCanBeGiven(f *testing.F) {
	f.Add("a\"b,c\n\"d\",e", "\"", 1, -7, 99)
	f.Add("#columns:\n\n|---|\nx", "\n", 0, 5, -1)
	f.Fuzz(func(t *testing.T, file, separator string, header, word, hint int) {
		reading, err := lesson.Preview([]byte(file), nil, &lesson.Layout{Separator: separator, Header: header, Word: word, Hint: hint})
		if err != nil && rules.CodeOf(err) == "" || len(reading.Words) > 2000 {
			t.Errorf("%d words and %v", len(reading.Words), err)
		}
	})
}
