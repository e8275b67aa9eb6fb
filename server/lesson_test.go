package server_test

import (
	"html"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

const listsPath = "/host/lists/hangman"

func (c client) preview(fields url.Values) response {
	c.t.Helper()
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for name := range fields {
		must(c.t, form.WriteField(name, fields.Get(name)))
	}
	must(c.t, form.Close())
	return c.with("Content-Type", form.FormDataContentType()).post(listsPath+"/preview", body.String())
}

var draftInput = regexp.MustCompile(`<input[^>]* name="([^"]+)"(?: value="([^"]*)")?([^>]*)>`)

// draft returns what a browser would send of a preview's form.
func (r response) draft() url.Values {
	form := r.finds(`(?s)<form id="draft"(.*?)</form>`)
	fields := url.Values{"text": {html.UnescapeString(message{r.t, form}.finds(`(?s)<textarea[^>]*>\n(.*?)</textarea>`))}}
	for _, input := range draftInput.FindAllStringSubmatch(form, -1) {
		if isChoice := strings.Contains(input[0], `"radio"`) || strings.Contains(input[0], `"checkbox"`); !isChoice || strings.Contains(input[3], "checked") {
			fields.Set(input[1], html.UnescapeString(input[2]))
		}
	}
	return fields
}

// saveList returns the list's path.
func (c client) saveList(name, alphabet, text string) string {
	c.t.Helper()
	fields := c.preview(url.Values{"text": {text}, "alphabet": {alphabet}}).is(http.StatusOK).draft()
	fields.Set("name", name)
	fields.Set("save", "yes")
	c.preview(fields).leadsTo(listsPath)
	return listsPath + "/" + fields.Get("id")
}

func TestADoubtfulListIsUsedOnlyAsItWasShown(t *testing.T) {
	_, host := hosted(t)
	page := host.uploadList("en", "U1.001\totter\t(n)\tit swims\nU1.002\tbadger\t(n)\tit digs\nU1.003\tvole\t(n)\tit hides").is(http.StatusBadRequest)
	page.says("may be in other columns")
	host.get(listsPath).omits("Your list has")

	fields := page.draft()
	fields.Set("hint", "3")
	fields.Set("save", "yes")
	page = host.preview(fields).is(http.StatusBadRequest)
	page.says("have changed since you saw them")
	host.get(listsPath).omits("Your list has")

	fields = page.draft()
	fields.Del(strings.Fields(fields.Get("offered"))[1])
	fields.Set("text", "U1.000\tnewt\t(n)\tit crawls\n"+fields.Get("text"))
	fields = host.preview(fields).draft()
	fields.Set("name", " ")
	fields.Set("save", "yes")
	page = host.preview(fields).is(http.StatusBadRequest)
	page.says("Give the list a name.")

	fields = page.draft()
	fields.Set("name", "<b>Week 1</b>")
	fields.Set("save", "yes")
	for range 2 {
		host.preview(fields).leadsTo(listsPath)
	}
	overview := host.get(listsPath)
	overview.says("Your list has 3 words.")
	if n := strings.Count(overview.raw, "&lt;b&gt;Week 1"); n != 1 {
		t.Errorf("the list is there %d times", n)
	}
	if text := host.get(listsPath + "/" + fields.Get("id")).draft().Get("text"); text != "newt,(n)\notter,(n)\nvole,(n)\n" {
		t.Errorf("the list holds %q", text)
	}
}

func TestNamedListsAreKeptEditedAndDealtInTheirAlphabet(t *testing.T) {
	s, host := hosted(t)
	spanish := host.saveList("Semana", "es", "año\nniño, pequeño")
	english := host.saveList("Week", "en", "otter\nbadger\nvole")
	s.restart()
	host.get(listsPath).says("Your list has 2 words.") // the first stays in use
	host.post(english+"/use", "").leadsTo("/host/pair/hangman")

	fields := host.get(spanish).draft()
	fields.Set("text", fields.Get("text")+"señal")
	fields = host.preview(fields).draft()
	fields.Set("save", "yes")
	fields.Set("name", "week")
	host.preview(fields).is(http.StatusBadRequest).says("Another list has that name.")
	fields.Set("name", "Semana")
	host.preview(fields).leadsTo(listsPath)
	host.get("/host/pair/hangman").says(`value="en" checked`)

	host.post(spanish+"/use", "then=pair").leadsTo("/host/pair/hangman")
	class := s.class(2)
	host.does("/host/pair/hangman", "")
	class[0].follow().state.says(`"alphabet":"es"`)

	host.post(english+"/delete", "").leadsTo(listsPath)
	host.get(listsPath).says("Your list has 3 words.")
	host.get(english).is(http.StatusNotFound)
	host.post(spanish+"/delete", "").leadsTo(listsPath)
	host.get(listsPath).omits("Your list has")

	host.saveList("Week", "en", "otter\nbadger")
	host.does("/host/erase", "confirm=yes")
	s.hostClient().get(listsPath).omits("Week")
}

func TestTheLongestListCanBeSaved(t *testing.T) {
	_, host := hosted(t)
	var list strings.Builder
	for i := range 2000 {
		list.WriteString(string([]rune{'а' + rune(i%20), 'а' + rune(i/20%20), 'а' + rune(i/400)}) + ";" + strings.Repeat("я", 58) + "\n")
	}
	host.saveList("Long", "ru", list.String())
	host.get(listsPath).says("Your list has 2000 words.")
}

func TestALessonIsFollowedAndReported(t *testing.T) {
	s, host := hosted(t)
	list := host.saveList("Week", "en", "otter")
	ana, boris := s.guest("Ana"), s.guest("=Boris")

	code := ana.create(`{"game":"hangman","options":{"mode":"two-way","lives":2}}`)
	boris.join(code).is(http.StatusOK)
	first, second := ana.enter(code), boris.enter(code)
	first.play("set badger")
	second.catchUp()
	second.play("set otter")
	first.catchUp()
	for _, letter := range []string{"t", "z"} {
		first.play(letter)
	}
	console := host.console()
	console.finds(`Ana</bdi>.*?_ T T _ _.*?(1 miss)`)
	console.omits("otter")
	first.play("solve otter")
	second.catchUp()
	second.play("z")
	second.do("resign", "")

	plan := host.post(list+"/use", "then=quiz").header.Get("Location")
	s.browser().get(plan).says(`name="r1.setter" value="list" checked`)
	leader := s.guest("Teacher")
	quiz := leader.createQuiz(`{"rounds":[{"game":"hangman","list":true,"options":{"lives":2}}]}`, ana, boris)
	leading, first, second := leader.enterQuiz(quiz), ana.enterQuiz(quiz), boris.enterQuiz(quiz)
	leading.lead("start", "next")
	first.guess("z")
	first.guess("q")
	second.guess("t")
	host.get("/host/reports/hangman").omits("Out of lives")
	leading.lead("next")
	s.restart()

	const bom = "\ufeff"
	for query, want := range map[string]string{
		"?by=word": bom + "Word,Tried by,Solved by,Misses,Wrong guesses\nbadger,1,0,1,z\notter,3,1,3,\"z ×2, q\"\n",
		"?separator=semicolon": bom + "Pupil;Word;Outcome;Misses;Wrong guesses;Room or quiz\n" +
			"'=Boris;badger;Not finished. =Boris resigned.;1;z;ROOM\n'=Boris;otter;Not finished. Time is up.;0;;QUIZ\n" +
			"Ana;otter;Solved;1;z;ROOM\nAna;otter;Out of lives;2;q, z;QUIZ\n",
	} {
		plain := strings.NewReplacer("\r", "", "'"+code, "ROOM", code, "ROOM", "'"+quiz, "QUIZ", quiz, "QUIZ")
		if got := plain.Replace(host.get("/host/reports/hangman/download" + query).raw); got != want {
			t.Errorf("%s gives\n%s", query, got)
		}
	}
	host.get("/host/results.csv").says(",Ana,resigned,'=Boris resigned.\r\n")

	host.does("/host/evenings", "ending=1")
	host.get("/host/reports/hangman").omits("badger")
	host.console().omits(`id="pupil-`)
	host.get("/host/reports/hangman?evening=1").says("badger")
	host.get("/host/reports/hangman?evening=3").is(http.StatusNotFound)
}

func TestAnotherListWaitsForAQuizAndLosesNone(t *testing.T) {
	s, host := hosted(t)
	host.uploadList("en", "otter\nbadger").is(http.StatusOK)
	other := host.saveList("Next week", "en", "vole")
	leader := s.guest("Teacher")
	leading := leader.enterQuiz(leader.createQuiz(`{"rounds":[{"game":"hangman","list":true},{"game":"hangman","list":true}]}`, s.guest("Ana")))
	leading.lead("start", "next")
	host.post(other+"/use", "").fails(http.StatusBadRequest, "list-in-quiz")
	leading.lead("cancel")
	host.post(other+"/use", "").leadsTo("/host/pair/hangman")
	host.get(listsPath).finds(`(?s)A list without a name 2.*?(2 words)`)
}
