package bigscreen

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
)

const (
	// quizPatience is how long a quiz keeps the screen with nobody there, or paused while another is played.
	quizPatience = 20 * time.Second
	// A podium stays for podiumTime, or for shortPodiumTime if another quiz is waiting.
	podiumTime, shortPodiumTime = time.Minute, 15 * time.Second
)

// lookAtQuiz returns anybody's view of a quiz, or false if there is none to be had.
type lookAtQuiz func(code string) (quiz.View, bool)

// quizSelector chooses the quiz that has the big screen, and stays with it. All screens share one, so
// they agree. The zero value is ready, and safe for concurrent use.
type quizSelector struct {
	mu   sync.Mutex
	code string
	// When the chosen quiz was last seen attended, being played, and unfinished.
	attended, played, open time.Time
	looked                 time.Time
}

// selectQuiz takes the open quizzes, and returns the one to show, if any.
func (s *quizSelector) selectQuiz(open []quiz.Summary, look lookAtQuiz) (quiz.View, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	if now.Sub(s.looked) > quizPatience {
		s.code = "" // no screen has been on, and what ended meanwhile is not shown
	}
	s.looked = now
	rival, hasRival := bestQuiz(open, s.code)
	if s.code != "" {
		view, found := lookOnwards(s.code, look)
		if found && view.Code != s.code {
			s.choose(view.Code, now)
		}
		attended := slices.ContainsFunc(open, func(q quiz.Summary) bool { return q.Code == s.code && q.Attended })
		if found && s.keeps(view, attended, rival, now) {
			return view, true
		}
	}
	if s.code = ""; !hasRival {
		return quiz.View{}, false
	}
	s.choose(rival.Code, now)
	return look(rival.Code)
}

func (s *quizSelector) choose(code string, now time.Time) {
	s.code, s.attended, s.played, s.open = code, now, now, now
}

// keeps reports whether the chosen quiz stays on the screen. rival is zero if no other could have it.
func (s *quizSelector) keeps(view quiz.View, attended bool, rival quiz.Summary, now time.Time) bool {
	if view.Phase == quiz.Finished {
		scored := len(view.Standings) > 0 && view.Standings[0].Points > 0
		shown := now.Sub(s.open)
		return scored && (shown < shortPodiumTime || shown < podiumTime && (rival.Code == "" || rival.Code == view.Next))
	}
	s.open = now
	if attended {
		s.attended = now
	}
	if isPlayed(view.Summary) {
		s.played = now
	}
	waits := view.Phase == quiz.Gathering || now.Sub(s.played) >= quizPatience
	return now.Sub(s.attended) < quizPatience && (!waits || !isPlayed(rival))
}

func isPlayed(q quiz.Summary) bool { return q.Round > 0 && q.Phase != quiz.Finished && !q.Paused }

// bestQuiz prefers a quiz that is being played, then a larger one, and then an older one.
func bestQuiz(open []quiz.Summary, except string) (quiz.Summary, bool) {
	candidates := without(open, func(q quiz.Summary) bool { return q.Unlisted || !q.Attended || q.Code == except })
	if played := without(candidates, func(q quiz.Summary) bool { return !isPlayed(q) }); len(played) > 0 {
		candidates = played
	}
	if len(candidates) == 0 {
		return quiz.Summary{}, false
	}
	return slices.MinFunc(candidates, func(a, b quiz.Summary) int {
		return cmp.Or(b.Players-a.Players, a.Created.Compare(b.Created), cmp.Compare(a.Code, b.Code))
	}), true
}

// lookOnwards looks at a quiz, or at the one that its players have gone on to. A quick "Play again"
// does not cut the podium short, unless the next quiz starts.
func lookOnwards(code string, look lookAtQuiz) (quiz.View, bool) {
	view, found := look(code)
	for found && view.Next != "" {
		next, exists := look(view.Next)
		if !exists || next.Phase == quiz.Gathering && time.Since(next.Created) < shortPodiumTime {
			break
		}
		view = next
	}
	return view, found
}
