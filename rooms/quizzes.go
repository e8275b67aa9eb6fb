package rooms

import (
	"log/slog"

	"github.com/parlour/parlour/rooms/internal/quizzes"
	"github.com/parlour/parlour/rooms/quiz"
)

// Quizzes returns the hub's quizzes.
func (h *Hub) Quizzes() Quizzes { return h.quizzes.Public() }

func (h *Hub) newQuizzes(log *slog.Logger) *quizzes.Service {
	return quizzes.New(quizzes.Config{
		Store: h.config.Store, Shared: h.InCluster(), Games: h.config.Games, Log: log, NoRateLimits: h.config.NoRateLimits,
		Tasks: h.tasks, Nodes: h.nodes, Clock: h.clock, House: h.house,
		Name:       func(guest string) (string, int) { return h.NameOf(h.tasks.Context(), guest), h.FaceOf(guest) },
		GuardErase: h.guardEraseFor,
		Changed: func(before, after quiz.Summary) {
			h.directory.Changed.Raise()
			h.listeners.quizChanged(before, after)
		},
	})
}
