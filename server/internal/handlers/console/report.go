package console

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/web"
)

// These bound what the console follows, and what a report reads: more than a school's worth.
const (
	mostFollowed     = 128
	mostReported     = 2000
	mostQuizzesInOne = 50
)

// addLesson adds this evening's matches and quizzes, of the games whose lists are in use.
func (h *Handlers) addLesson(ctx context.Context, view *web.Console) {
	if len(view.House.Secrets) == 0 {
		return
	}
	// Journals keep time to the millisecond.
	began := view.House.EveningBegan().Truncate(time.Millisecond)
	add := func(game, code string) {
		if len(view.House.Secrets[game]) == 0 || len(view.LessonRooms) == mostFollowed {
			return
		}
		if snapshot, err := h.Hub.Look(ctx, code); err == nil {
			room := snapshot.View(rules.Spectator)
			if match, err := snapshot.Outline(room.Match); err == nil && !match.Started.Before(began) {
				view.LessonRooms = append(view.LessonRooms, room)
			}
		}
	}
	for _, table := range view.Open {
		if table.Phase == rooms.Playing {
			add(table.Game, table.Code)
		}
	}
	for _, finished := range view.Finished {
		add(finished.Settings.Game, finished.Code)
	}
	view.LessonQuizzes = slices.DeleteFunc(h.runningQuizzes(ctx), func(running quiz.View) bool { return running.Created.Before(began) })
}

// runningQuizzes leaves out those that everybody has left.
func (h *Handlers) runningQuizzes(ctx context.Context) (views []quiz.View) {
	for _, summary := range h.Hub.Quizzes().Open("") {
		if summary.Phase != quiz.Gathering && summary.Attended && len(views) < mostQuizzesInOne {
			if view, err := h.Hub.Quizzes().Look(ctx, summary.Code, ""); err == nil {
				views = append(views, view)
			}
		}
	}
	return views
}

// Report tells how the guests did with their words, in this evening or in "?evening=N".
func (h *Handlers) Report(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	report, err := h.readReport(r, of.Game)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, report.Page(v))
}

// DownloadReport sends the report as CSV, by pupil or with "?by=word".
func (h *Handlers) DownloadReport(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	report, err := h.readReport(r, of.Game)
	if err != nil {
		return err
	}
	name, perWord := "pupils", r.URL.Query().Get("by") == "word"
	if perWord {
		name = "words"
	}
	return sendCSV(w, name, report.CSV(v.Lang, perWord, separatorIn(r)))
}

func (h *Handlers) readReport(r *http.Request, game string) (report web.Report, err error) {
	// Evening n lasts from bounds[n-1] to bounds[n].
	bounds := slices.Concat([]time.Time{{}}, h.Hub.House().Evenings, []time.Time{time.Now().AddDate(1, 0, 0)})
	report = web.Report{Game: game, Evenings: len(bounds) - 1}
	report.Evening, _ = strconv.Atoi(cmp.Or(r.URL.Query().Get("evening"), strconv.Itoa(report.Evenings)))
	if report.Evening < 1 || report.Evening > report.Evenings {
		return report, rules.Refuse("no-evening")
	}
	from, to := bounds[report.Evening-1], bounds[report.Evening]
	if err := h.addMatches(r.Context(), &report, from, to); err != nil {
		return report, err
	}
	codes := without(h.Hub.Quizzes().Played(from), h.Hub.Quizzes().Played(to))
	if report.Evening == report.Evenings {
		for _, open := range h.Hub.Quizzes().Open("") {
			if open.Phase != quiz.Gathering && !slices.Contains(codes, open.Code) {
				codes = slices.Insert(codes, 0, open.Code)
			}
		}
	}
	report.Cut = report.Cut || len(codes) > mostQuizzesInOne
	for _, code := range slices.Backward(codes[:min(len(codes), mostQuizzesInOne)]) {
		if err := h.addQuiz(r.Context(), &report, code); isFault(err) {
			return report, err
		}
	}
	return report, nil
}

func (h *Handlers) addMatches(ctx context.Context, report *web.Report, from, to time.Time) error {
	results, err := h.Hub.Results(ctx)
	if err != nil {
		return err
	}
	results = slices.DeleteFunc(results, func(result rooms.Result) bool {
		return result.Game != report.Game || result.Ended.Before(from) || !result.Ended.Before(to)
	})
	report.Cut = len(results) > mostReported
	for _, result := range results[max(0, len(results)-mostReported):] {
		var match rooms.Transcript
		snapshot, err := h.Hub.Look(ctx, result.Code)
		if err == nil {
			match, err = snapshot.Transcript(result.Match)
		}
		if isFault(err) {
			return err
		}
		if match.Outcome != nil {
			report.Matches = append(report.Matches, match)
		}
	}
	return nil
}

func (h *Handlers) addQuiz(ctx context.Context, report *web.Report, code string) (err error) {
	played := web.ReportedQuiz{Code: code}
	played.Results, err = h.Hub.Quizzes().Results(ctx, code)
	if err != nil || !slices.ContainsFunc(played.Results.Rounds, func(round quiz.RoundResult) bool { return round.Game == report.Game }) {
		return err
	}
	if played.Guesses, err = h.Hub.Quizzes().Guesses(ctx, code); err == nil {
		report.Quizzes = append(report.Quizzes, played)
	}
	return err
}

// isFault is false for the refusal of a room or quiz that has expired.
func isFault(err error) bool { return err != nil && rules.CodeOf(err) == "" }
