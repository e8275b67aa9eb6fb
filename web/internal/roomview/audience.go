package roomview

import (
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/internal/words"
)

// Commentary words the game's comments on the latest position.
func (m *Model) Commentary() string {
	var said []string
	for _, comment := range m.Room.Commentary {
		id, name := m.Game+".comment."+comment.Topic, ""
		if !m.Has(id) {
			id = "board.comment." + comment.Topic
		}
		if comment.About.IsPlayer() {
			name = m.Scene.Names[comment.About]
		}
		said = append(said, m.T(id, "name", name, "n", comment.N))
	}
	return strings.Join(said, " ")
}

// Verdict says which spectator knew the secret or the winner first, once the match is over.
func (m *Model) Verdict() string {
	audience := m.Room.Audience
	if len(audience.Best) == 0 {
		return ""
	}
	if more := audience.Scorers - 1; more > 0 {
		return m.Feat(audience.Best[0]) + " " + m.T("audience.more-scored", "n", more)
	}
	return m.Feat(audience.Best[0])
}

// Feat says what a spectator knew, and from which move.
func (m *Model) Feat(s rooms.Spectator) string {
	if s.Knew > 0 {
		return m.T("audience.knew", "name", s.Name, "move", s.Knew, "points", s.Points)
	}
	return m.T("audience.predicted", "name", s.Name, "move", s.Predicted, "points", s.Points)
}

// Aside is the line under the status line: the commentary during a match, and the verdict after it.
func (m *Model) Aside() string {
	if m.Scene.Past {
		return ""
	}
	return m.Commentary() + m.Verdict()
}

// NextPair says who plays next by the queue, or is "".
func (m *Model) NextPair() string {
	if len(m.Room.NextPair) == 0 {
		return ""
	}
	names := words.PlayerNames(m.Lang, m.Room.NextPair)
	return m.T("audience.next-pair", "challenger", names[0], "holder", names[1])
}
