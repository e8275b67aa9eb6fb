package server_test

import (
	"net/http"
	"strings"
	"testing"
)

// statusByRole is what a stranger, a spectator, the player and the host get.
type statusByRole [len(roleNames)]int

func toAnyone(status int) statusByRole { return statusByRole{status, status, status, status} }
func toGuests(status int) statusByRole { return statusByRole{401, status, status, status} }
func toHost(status int) statusByRole   { return statusByRole{401, 401, 401, status} }

// routeRow is one request. Its pattern's {code} is a running room, {id} a tournament that Ana and
// the player have entered, and {guest} somebody else, unless needs says otherwise.
type routeRow struct {
	pattern string
	want    statusByRole
	// needs is "waiting" or "finished" for a room, "started" for a tournament, or "quiz" for the code of one.
	// With "another", the row makes a new guest and is left out where two runs are compared.
	needs       string
	query, body string
	// upload sends the body as a file.
	upload bool
}

// routeRows has a row for every route. The rows are walked in order, so erasing comes last.
var routeRows = []routeRow{
	{pattern: "/", want: toAnyone(404)},
	{pattern: "GET /static/", want: toAnyone(200)},
	{pattern: "GET /healthz", want: toAnyone(200)},
	{pattern: "GET /readyz", want: toAnyone(200)},
	{pattern: "GET /metrics", want: toHost(200)},

	{pattern: "GET /{$}", want: toAnyone(200)},
	{pattern: "GET /me", want: toAnyone(200)},
	{pattern: "GET /me/keepsake", want: toAnyone(200)},
	{pattern: "GET /me/keepsake.svg", want: toGuests(200)},
	{pattern: "GET /guests/{guest}", needs: "another", want: toAnyone(200)},
	{pattern: "GET /join", query: "?code={code}", want: toAnyone(303)},
	{pattern: "GET /games/{game}", want: toAnyone(200)},
	{pattern: "GET /games/{game}/replay", want: toAnyone(200)},
	{pattern: "GET /games/{game}/analysis", want: toAnyone(200)},
	{pattern: "GET /games/{game}/analysis/download", want: toAnyone(404)}, // only draughts has these two
	{pattern: "GET /games/{game}/position", want: toAnyone(404)},
	{pattern: "GET /r/{code}", want: toAnyone(200)},
	{pattern: "GET /r/{code}", needs: "waiting", want: toAnyone(200)},
	{pattern: "GET /r/{code}", needs: "finished", want: toAnyone(200)},
	{pattern: "GET /r/{code}/qr.svg", want: toAnyone(200)},
	{pattern: "GET /r/{code}/matches/{n}", want: toAnyone(303)},
	{pattern: "GET /r/{code}/matches/{n}", needs: "finished", want: toAnyone(200)},
	{pattern: "GET /r/{code}/matches/{n}/download", want: toAnyone(200)},
	{pattern: "GET /quizzes/new", want: toAnyone(200)},
	{pattern: "GET /q/{code}", needs: "quiz", want: toAnyone(200)},
	{pattern: "GET /q/{code}/qr.svg", needs: "quiz", want: toAnyone(200)},
	{pattern: "GET /q/{code}/tv", needs: "quiz", want: toAnyone(200)},
	{pattern: "GET /tournaments", want: toAnyone(200)},
	{pattern: "GET /t/{id}", want: toAnyone(200)},
	{pattern: "GET /t/{id}/rounds/{n}", needs: "started", want: toAnyone(200)},
	{pattern: "GET /leaderboard", want: toAnyone(200)},
	{pattern: "GET /tv", want: toAnyone(200)},
	{pattern: "GET /poster", want: toAnyone(200)},
	{pattern: "GET /qr.svg", want: toAnyone(200)},
	{pattern: "GET /device", want: toAnyone(400)},
	{pattern: "GET /recover", want: toAnyone(200)},
	{pattern: "GET /area", want: toAnyone(200)},
	{pattern: "GET /pdn", want: toAnyone(200)},

	{pattern: "GET /api/v1/games", want: toAnyone(200)},
	{pattern: "GET /api/v1/rooms", want: toAnyone(200)},
	{pattern: "GET /api/v1/rooms/{code}", want: toAnyone(200)},
	{pattern: "GET /api/v1/rooms/{code}/matches/{n}", want: toAnyone(409)},
	{pattern: "GET /api/v1/rooms/{code}/matches/{n}", needs: "finished", want: toAnyone(200)},
	{pattern: "GET /api/v1/quizzes/{code}", needs: "quiz", want: toAnyone(200)},
	{pattern: "GET /api/v1/quizzes/{code}/results", needs: "quiz", want: toAnyone(200)},
	{pattern: "GET /api/v1/tournaments", want: toAnyone(200)},
	{pattern: "GET /api/v1/tournaments/{id}", want: toAnyone(200)},
	{pattern: "GET /api/v1/tournaments/{id}", query: "?detail=status", want: toAnyone(200)},
	{pattern: "GET /api/v1/leaderboard", want: toAnyone(200)},

	{pattern: "GET /host", want: toHost(200)},
	{pattern: "GET /host/pair/{game}", want: toHost(200)},
	{pattern: "GET /host/lists/{game}", want: toHost(200)},
	{pattern: "GET /host/lists/{game}/preview", want: toHost(200)},
	{pattern: "GET /host/lists/{game}/{list}", want: toHost(404)},
	{pattern: "GET /host/reports/{game}", want: toHost(200)},
	{pattern: "GET /host/reports/{game}/download", want: toHost(200)},
	{pattern: "GET /host/results.csv", want: toHost(200)},
	{pattern: "GET /host/tournaments/new", want: toHost(200)},

	{pattern: "GET /api/v1/rooms/{code}/socket", want: toAnyone(101)},
	{pattern: "GET /api/v1/rooms/{code}/socket", query: "?format=html", want: toAnyone(101)},
	{pattern: "GET /api/v1/quizzes/{code}/socket", needs: "quiz", want: toAnyone(101)},
	{pattern: "GET /api/v1/quizzes/{code}/socket", needs: "quiz", query: "?format=html", want: toAnyone(101)},
	{pattern: "GET /q/{code}/tv/socket", needs: "quiz", want: toAnyone(101)},
	{pattern: "GET /api/v1/tournaments/{id}/socket", want: toAnyone(101)},
	{pattern: "GET /lobby/socket", want: toAnyone(101)},
	{pattern: "GET /here/socket", want: toGuests(101)},
	{pattern: "GET /tournaments/socket", want: toAnyone(101)},
	{pattern: "GET /t/{id}/socket", want: toAnyone(101)},
	{pattern: "GET /leaderboard/socket", want: toAnyone(101)},
	{pattern: "GET /tv/socket", want: toAnyone(101)},
	{pattern: "GET /host/socket", want: toHost(101)},

	{pattern: "POST /games/{game}", want: toGuests(303)},
	{pattern: "POST /pair", want: toGuests(303)},
	{pattern: "POST /r/{code}/join", needs: "waiting", want: toGuests(303)},
	{pattern: "POST /r/{code}/decline", needs: "waiting", want: toGuests(303)},
	{pattern: "POST /games/{game}/read", body: "move=set+otter", want: toGuests(200)},
	{pattern: "POST /settings", body: "name=Gleb&lang=ru&theme=dark", want: toGuests(303)},
	{pattern: "POST /quizzes", want: toGuests(303)},
	{pattern: "POST /quizzes/new", body: "game=dice", want: toGuests(303)},
	{pattern: "POST /q/{code}/join", needs: "quiz", want: toGuests(303)},
	{pattern: "POST /t/{id}/enter", want: toGuests(303)},
	{pattern: "POST /t/{id}/withdraw", want: toGuests(303)},
	{pattern: "POST /t/{id}/ready", needs: "started", want: statusByRole{401, 409, 303, 409}},
	{pattern: "POST /poster", body: "network=home", want: toAnyone(200)},
	{pattern: "POST /me/device", want: toGuests(200)},
	{pattern: "POST /device", body: "code=1", want: toAnyone(400)},
	{pattern: "POST /recover", body: "code=1", want: toAnyone(400)},
	{pattern: "POST /area", body: "Circle,2", upload: true, want: toAnyone(200)},
	{pattern: "POST /pdn", body: "1. 32-28 *", upload: true, want: toAnyone(200)},

	{pattern: "POST /api/v1/guests", want: toAnyone(201)},
	{pattern: "POST /api/v1/rooms", body: ticTacToe, want: toGuests(201)},
	{pattern: "POST /api/v1/pairings", body: ticTacToe, want: toGuests(200)},
	{pattern: "POST /api/v1/rooms/{code}/join", needs: "waiting", want: toGuests(200)},
	{pattern: "POST /api/v1/rooms/{code}/join", want: statusByRole{401, 409, 200, 409}},
	{pattern: "POST /api/v1/quizzes", want: toGuests(201)},
	{pattern: "POST /api/v1/quizzes/{code}/join", needs: "quiz", want: toGuests(200)},
	{pattern: "POST /api/v1/tournaments/{id}/enter", want: toGuests(200)},
	{pattern: "POST /api/v1/tournaments/{id}/withdraw", want: toGuests(200)},
	{pattern: "POST /api/v1/tournaments/{id}/ready", needs: "started", want: statusByRole{401, 409, 200, 409}},
	{pattern: "POST /api/v1/tournaments", body: tournamentPlan, want: toHost(201)},
	{pattern: "POST /api/v1/tournaments/{id}/start", want: toHost(200)},
	{pattern: "POST /api/v1/tournaments/{id}/cancel", want: toHost(200)},

	{pattern: "POST /host/tournaments/new", body: "format=swiss&clock=300%2B3&play-tictactoe=yes", want: toHost(303)},
	{pattern: "POST /host/tournaments/{id}/start", want: toHost(303)},
	{pattern: "POST /host/tournaments/{id}/cancel", want: toHost(303)},
	{pattern: "POST /host/tournaments/{id}/withdraw", body: "guest={ana}", want: toHost(303)},
	{pattern: "POST /host/tournaments/{id}/correct", needs: "started", body: "table=1&winner=0", want: toHost(303)},
	{pattern: "POST /host/house", body: "gentle=yes", want: toHost(303)},
	{pattern: "POST /host/evenings", want: toHost(303)},
	{pattern: "POST /host/rooms/{code}/close", want: toHost(303)},
	{pattern: "POST /host/rooms/{code}/result", body: "match=1&winner=1", want: toHost(303)},
	{pattern: "POST /host/quizzes/{code}/pause", needs: "quiz", want: toHost(303)},
	{pattern: "POST /host/quizzes/{code}/resume", needs: "quiz", want: toHost(303)},
	{pattern: "POST /host/quizzes/{code}/close", needs: "quiz", want: toHost(303)},
	{pattern: "POST /host/guests/{guest}/name", body: "name=Dana", want: toHost(303)},
	{pattern: "POST /host/guests/{guest}/mute", body: "muted=yes", want: toHost(303)},
	{pattern: "POST /host/guests/{guest}/transfer", want: toHost(200)},
	{pattern: "POST /host/guests/{guest}/remove", want: toHost(303)},
	{pattern: "POST /host/pair/{game}", body: "clock=never", want: toHost(400)},
	{pattern: "POST /host/lists/{game}", body: "cat\ndog", upload: true, want: toHost(200)},
	{pattern: "POST /host/lists/{game}/preview", body: "cat\ndog", upload: true, want: toHost(200)},
	{pattern: "POST /host/lists/{game}/{list}/use", want: toHost(404)},
	{pattern: "POST /host/lists/{game}/{list}/delete", want: toHost(303)},
	{pattern: "POST /host/lists/{game}/clear", want: toHost(303)},
	{pattern: "POST /host/erase", body: "confirm=yes", want: toHost(303)},
}

func (row routeRow) posts() bool    { return strings.HasPrefix(row.pattern, http.MethodPost) }
func (row routeRow) isSocket() bool { return strings.HasSuffix(row.pattern, "/socket") }

func TestEveryRouteHasARow(t *testing.T) {
	t.Parallel()
	var patterns []string
	for _, row := range routeRows {
		patterns = append(patterns, row.pattern)
	}
	checkRows(t, mountedPatterns(t), patterns)
}
