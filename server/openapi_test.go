package server_test

import (
	"cmp"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/parlour/parlour/rules/catalog"
)

const (
	openAPIName   = "file:///openapi.yaml"
	socketPattern = "GET /api/v1/rooms/{code}/socket"
)

// contract checks traffic against docs/openapi.yaml, and notes what it has met.
type contract struct {
	t        *testing.T
	document any
	schemas  *jsonschema.Compiler
	// operations holds each one's JSON pointer by its pattern, and mux finds a request's pattern.
	operations map[string]string
	mux        *http.ServeMux
	// met holds the patterns that have succeeded, and each message's socket, sender and type.
	met map[string]bool
}

func readContract(t *testing.T) *contract {
	text, err := os.ReadFile("../docs/openapi.yaml")
	must(t, err)
	c := &contract{t: t, schemas: jsonschema.NewCompiler(), operations: map[string]string{}, mux: http.NewServeMux(), met: map[string]bool{}}
	must(t, yaml.Unmarshal(text, &c.document))
	forbidUnknownFields(c.document)
	c.schemas.AssertFormat()
	must(t, c.schemas.AddResource(openAPIName, c.document))
	for path, item := range c.at("/paths") {
		for method := range item.(map[string]any) {
			if method != "parameters" {
				pattern := strings.ToUpper(method) + " " + path
				c.operations[pattern] = "/paths/" + pointerStep(path) + "/" + method
				c.mux.Handle(pattern, http.NotFoundHandler())
			}
		}
	}
	return c
}

// forbidUnknownFields makes a field that is sent but not described fail. The file itself must
// allow such fields, or a client made from it would break when one is added.
func forbidUnknownFields(node any) {
	fields, _ := node.(map[string]any)
	properties, _ := fields["properties"].(map[string]any)
	for _, value := range append(slices.Collect(maps.Values(properties)), fields["schema"], fields["items"]) {
		if schema, ok := value.(map[string]any); ok {
			schema["unevaluatedProperties"] = false
		}
	}
	for _, child := range fields {
		forbidUnknownFields(child)
	}
}

func pointerStep(name string) string { return strings.ReplaceAll(name, "/", "~1") }

// at returns the object at a JSON pointer, or nil.
func (c *contract) at(pointer string) map[string]any {
	node, _ := c.document.(map[string]any)
	for step := range strings.SplitSeq(pointer[1:], "/") {
		node, _ = node[strings.ReplaceAll(step, "~1", "/")].(map[string]any)
	}
	return node
}

func (c *contract) validate(pointer, text string) {
	c.t.Helper()
	schema, err := c.schemas.Compile(openAPIName + "#" + pointer + "/schema")
	must(c.t, err)
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	must(c.t, err)
	if err := schema.Validate(value); err != nil {
		c.t.Errorf("%v\nin %.600s", err, text)
	}
}

// messageTypes lists what the schema of one end's messages allows.
func (c *contract) messageTypes(union string) (types []string) {
	for _, choice := range c.at("/components/schemas/" + union)["oneOf"].([]any) {
		pointer := choice.(map[string]any)["$ref"].(string)[1:]
		for _, name := range c.at(pointer + "/properties/type")["enum"].([]any) {
			types = append(types, name.(string))
		}
	}
	return types
}

// check holds a reply to its operation, which must name the status: the default will not do.
func (c *contract) check(method, path string, reply response) (operation string) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, path, nil)
	must(c.t, err)
	_, pattern := c.mux.Handler(request)
	pointer := c.operations[pattern] + "/responses/" + strconv.Itoa(reply.status)
	if shared, ok := c.at(pointer)["$ref"].(string); ok {
		pointer = shared[1:]
	}
	if c.at(pointer) == nil {
		c.t.Fatalf("%s %s answers %d, which is not described: %.300s", method, path, reply.status, reply.raw)
	}
	if reply.raw != "" {
		media, _, _ := mime.ParseMediaType(reply.header.Get("Content-Type"))
		if pointer += "/content/" + pointerStep(media); c.at(pointer) == nil {
			c.t.Errorf("%s answers in %s, which is not described", pattern, media)
		} else if media == "application/json" {
			c.validate(pointer, reply.raw)
		}
	}
	c.met[pattern] = c.met[pattern] || reply.status < http.StatusBadRequest
	return c.operations[pattern]
}

func (c *contract) get(who client, path string) response {
	c.t.Helper()
	reply := who.get(path)
	c.check(http.MethodGet, path, reply)
	return reply
}

// post also holds the request to its schema, if the server takes it.
func (c *contract) post(who client, path, body string) response {
	c.t.Helper()
	reply := who.post(path, body)
	if operation := c.check(http.MethodPost, path, reply); body != "" && reply.status < http.StatusBadRequest {
		c.validate(operation+"/requestBody/content/application~1json", body)
	}
	return reply
}

func (c *contract) frame(socket, sender string, m message) message {
	c.t.Helper()
	c.validate(c.operations[socket]+"/x-messages/"+sender, m.raw)
	c.met[socket+" "+sender+" "+m.text("type")] = true
	return m
}

func (c *contract) dial(who client, code string) *peer {
	c.t.Helper()
	p, reply := who.handshake(socketOf(code) + "?presence&audience")
	c.check(http.MethodGet, socketOf(code), reply.is(http.StatusSwitchingProtocols))
	c.frame(socketPattern, "server", p.next()).has(`{"type":"state"}`)
	return p
}

// command sends one for the room as it is now, and returns the reply. Fields start with a comma.
func (c *contract) command(p *peer, kind, fields string) message {
	c.t.Helper()
	p.send(`{"type":"nothing"}`) // is refused, and brings the updates
	c.readToPong(socketPattern, p)
	state := p.state.fields()
	text := fmt.Sprintf(`{"type":%q,"id":"n%d","match":%v,"turn":%v%s}`, kind, commands.Add(1), state["match"], state["turn"], fields)
	p.send(c.frame(socketPattern, "client", message{c.t, text}).raw)
	return c.readToPong(socketPattern, p)
}

func (c *contract) readToPong(socket string, p *peer) (reply message) {
	c.t.Helper()
	p.send(c.frame(socket, "client", message{c.t, `{"type":"ping"}`}).raw)
	for {
		switch m := c.frame(socket, "server", p.next()); m.text("type") {
		case "ack", "refused":
			reply = m
		case "pong":
			return reply
		}
	}
}

func (c *contract) do(p *peer, kind, fields string) {
	c.t.Helper()
	c.command(p, kind, fields).has(`{"type":"ack"}`)
}

func TestOpenAPIHasEveryPublicRouteAndCommandAndNoOther(t *testing.T) {
	t.Parallel()
	c := readContract(t)
	public := slices.DeleteFunc(mountedPatterns(t), func(pattern string) bool {
		return !strings.Contains(pattern, "/api/") && !slices.Contains([]string{"GET /healthz", "GET /readyz", "GET /metrics"}, pattern)
	})
	checkDescribed(t, public, slices.Collect(maps.Keys(c.operations)))
	forPagesAlone := func(kind string) bool { return kind == "look" }
	checkDescribed(t, slices.DeleteFunc(roomCommands(t), forPagesAlone), c.messageTypes("ClientMessage"))
	checkDescribed(t, quizCommands(t), c.messageTypes("QuizClientMessage"))
}

func checkDescribed(t *testing.T, inSource, described []string) {
	t.Helper()
	for _, name := range slices.Concat(inSource, described) {
		if exists, isDescribed := slices.Contains(inSource, name), slices.Contains(described, name); exists != isDescribed {
			t.Errorf("%q: in the source %t, in docs/openapi.yaml %t", name, exists, isDescribed)
		}
	}
}

func TestOpenAPINamesTheKeyThatEachRouteNeeds(t *testing.T) {
	s, c := newSite(t), readContract(t)
	for pattern, operation := range c.operations {
		method, path, _ := strings.Cut(wildcard.ReplaceAllString(pattern, "1"), " ")
		needs := "[]"
		if reply := s.stranger().request(method, path, ""); reply.status == http.StatusUnauthorized {
			needs = map[string]string{"no-guest": "[map[guest:[]]]", "no-host-key": "[map[host:[]]]"}[reply.text("code")]
		}
		described, _ := c.at(operation)["security"].([]any)
		if fmt.Sprint(described) != needs {
			t.Errorf("%s needs %s, but its security is %v", pattern, needs, described)
		}
	}
}

// It needs virtual time, since a tournament pauses between its rounds.
func TestTrafficFitsOpenAPI(t *testing.T) { onVirtualTime(t, checkTraffic, withHostKey("sesame")) }

func checkTraffic(t *testing.T, s *site) {
	c, host := readContract(t), s.stranger().with("Authorization", "Bearer sesame")
	ana, boris, vera := s.guest("Ana"), s.guest("Boris"), s.guest("Vera")
	readEverything := func() {
		for _, path := range []string{
			"/api/v1/games", "/api/v1/rooms", "/api/v1/tournaments", "/api/v1/leaderboard", "/healthz", "/readyz", "/metrics",
		} {
			c.get(host, path).is(http.StatusOK)
		}
	}
	readEverything() // while lists are empty, which is when Go writes null
	c.post(s.stranger(), "/api/v1/guests", `{"name":"Dunja"}`).is(http.StatusCreated)
	c.playMatch(ana, boris, vera)
	c.watchAndStayOn(ana, boris, vera)
	c.resignEveryGame(ana)
	c.leaveWaitingRooms(ana, boris)
	for _, plan := range []string{`"format":"round-robin","bot":"easy"`, `"format":"swiss","rounds":2`, `"format":"knockout"`, `"format":"arena","minutes":1`} {
		c.playTournament(host, plan, ana, boris, vera)
	}
	c.cancelTournament(host, ana)
	c.playQuiz(ana, boris, vera)
	c.makeMistakes(host, ana)
	readEverything()

	wanted := slices.Collect(maps.Keys(c.operations))
	for sender, union := range map[string]string{
		socketPattern + " client": "ClientMessage", socketPattern + " server": "ServerMessage",
		quizSocketPattern + " client": "QuizClientMessage", quizSocketPattern + " server": "QuizServerMessage",
	} {
		for _, name := range c.messageTypes(union) {
			wanted = append(wanted, sender+" "+name)
		}
	}
	for _, name := range wanted {
		if !c.met[name] {
			t.Errorf("%q is described, but this test never met it", name)
		}
	}
}

func (c *contract) playMatch(ana, boris, vera client) {
	const room = `{"game":"tictactoe","options":{"size":3,"line":"3"},"seat":0,"clock":"300+2","listed":true}`
	code := c.post(ana, "/api/v1/rooms", room).is(http.StatusCreated).text("code")
	first := c.dial(ana, code)
	c.get(vera, "/api/v1/rooms").says(code)
	c.post(boris, roomAPI(code)+"/join", "").is(http.StatusOK)
	c.post(vera, roomAPI(code)+"/join", "").fails(http.StatusConflict, "room-full")
	c.get(vera, roomAPI(code)+"/matches/1").fails(http.StatusConflict, "match-running")
	second, watcher := c.dial(boris, code), c.dial(vera, code)
	c.do(first, "chat", `,"text":"Hi"`)
	c.do(watcher, "chat", `,"phrase":"good-luck"`)
	c.do(first, "move", `,"move":"a1"`)
	c.command(second, "move", `,"move":"a1"`).has(`{"type":"refused"}`)
	c.command(first, "claim", "").explains("opponent-here")
	for _, offer := range []string{"takeback", "draw"} {
		c.do(first, offer, "")
		c.do(second, "decline", "")
	}
	for i, square := range []string{"b1", "a2", "b2", "a3"} {
		c.do([]*peer{second, first}[i%2], "move", fmt.Sprintf(`,"move":%q`, square))
	}
	c.do(second, "rematch", "")
	c.command(watcher, "resign", "").explains("not-seated")
	c.get(vera, roomAPI(code)).has(`{"phase":"finished","seat":null}`)
	c.get(vera, roomAPI(code)+"/matches/1").is(http.StatusOK)
}

func (c *contract) watchAndStayOn(ana, boris, vera client) {
	code := c.post(ana, "/api/v1/rooms", `{"game":"mastermind"}`).text("code")
	c.post(boris, roomAPI(code)+"/join", "")
	first, second, watcher := c.dial(ana, code), c.dial(boris, code), c.dial(vera, code)
	c.do(first, "move", `,"move":"set 1232"`)
	c.do(watcher, "predict", `,"seat":1`)
	c.do(watcher, "sealed-guess", `,"side":0,"text":"1232"`)
	c.do(watcher, "react", `,"reaction":"applause"`)
	for _, kind := range []string{"queue", "unqueue", "queue"} {
		c.do(watcher, kind, "")
	}
	c.do(second, "move", `,"move":"1232"`)
	passASecond()
	c.do(first, "another-game", `,"game":"dice"`)
	c.do(second, "play-next", "")
	passASecond()
	c.get(vera, roomAPI(code)+"/matches/1").has(`{"spectators":[{"name":"Vera","points":355,"predicted":2,"knew":2}]}`)
	c.get(vera, roomAPI(c.get(vera, roomAPI(code)).text("next"))).has(`{"seat":0,"streak":{"seat":1,"wins":1}}`)
}

func (c *contract) resignEveryGame(ana client) {
	for _, game := range catalog.Games() {
		code := c.post(ana, "/api/v1/rooms", fmt.Sprintf(`{"game":%q,"bot":"easy"}`, game.Name())).is(http.StatusCreated).text("code")
		c.do(c.dial(ana, code), "resign", "")
		c.get(ana, roomAPI(code)+"/matches/1").is(http.StatusOK)
	}
}

func (c *contract) leaveWaitingRooms(ana, boris client) {
	code := c.post(ana, "/api/v1/pairings", `{"game":"hangman","clock":"30/move"}`).is(http.StatusOK).text("code")
	c.do(c.dial(ana, code), "cancel", "")
	c.post(boris, roomAPI(code)+"/join", "").fails(http.StatusGone, "room-closed")
	code = c.post(ana, "/api/v1/pairings", "").is(http.StatusOK).text("code")
	c.do(c.dial(ana, code), "bot", `,"level":"easy"`)
}

// playTournament has each player do their duty until the end. Two guests draw in the first
// round, which makes a knockout replay the match, and all other matches are resigned.
func (c *contract) playTournament(host client, plan string, players ...client) {
	plan = `{"name":"Cup","games":[{"game":"tictactoe","options":{"size":4}}],"clock":"300+2","countdown":600,` + plan + `}`
	tournament := "/api/v1/tournaments/" + c.post(host, "/api/v1/tournaments", plan).is(http.StatusCreated).text("id")
	for _, player := range players {
		c.post(player, tournament+"/enter", "").is(http.StatusOK)
	}
	c.post(host, tournament+"/start", "").is(http.StatusOK)
	updates := players[0].dial("/t/" + strings.TrimPrefix(tournament, "/api/v1/tournaments/") + "/socket")
	defer updates.conn.Close()
	for range 1000 {
		idle := true
		for _, player := range players {
			view := c.get(player, tournament+"?detail=status").is(http.StatusOK)
			if view.text("phase") == "finished" {
				c.get(player, tournament).is(http.StatusOK)
				c.get(player, tournament+"?detail=round").is(http.StatusOK)
				c.listen(player, tournament)
				return
			}
			idle = !c.doDuty(player, tournament, view) && idle
		}
		if idle {
			updates.next()
		}
	}
	c.t.Fatal("the tournament does not end")
}

func (c *contract) listen(player client, tournament string) {
	p, reply := player.handshake(tournament + "/socket")
	defer p.conn.Close()
	messages := c.check(http.MethodGet, tournament+"/socket", reply.is(http.StatusSwitchingProtocols)) + "/x-messages/"
	c.validate(messages+"server", p.next().raw)
	const ping = `{"type":"ping"}`
	p.send(ping)
	c.validate(messages+"client", ping)
	c.validate(messages+"server", p.next().raw)
}

func (c *contract) doDuty(player client, tournament string, view response) (acted bool) {
	switch view.text("duty") {
	case "get-ready":
		c.post(player, tournament+"/ready", "").is(http.StatusOK)
		return true
	case "play":
		table := view.fields()["table"].(map[string]any)
		opponent := table["players"].([]any)[1].(map[string]any)
		kind := "resign"
		if table["round"] == 1.0 && cmp.Or(table["replay"], opponent["bot"]) == nil {
			kind = "draw"
		}
		p := c.dial(player, table["code"].(string))
		defer p.conn.Close()
		return c.command(p, kind, "").text("type") == "ack"
	default:
		return false
	}
}

func (c *contract) cancelTournament(host, ana client) {
	tournament := "/api/v1/tournaments/" + c.post(host, "/api/v1/tournaments", tournamentPlan).is(http.StatusCreated).text("id")
	c.get(ana, tournament).has(`{"duty":""}`)
	c.post(ana, tournament+"/enter", "").is(http.StatusOK)
	c.post(host, tournament+"/start", "").fails(http.StatusConflict, "tournament-few")
	c.post(ana, tournament+"/ready", "").fails(http.StatusConflict, "tournament-not-called")
	c.post(ana, tournament+"/withdraw", "").is(http.StatusOK)
	c.post(host, tournament+"/cancel", "").has(`{"phase":"cancelled"}`)
	c.post(ana, tournament+"/enter", "").fails(http.StatusConflict, "tournament-over")
}

func (c *contract) makeMistakes(host, ana client) {
	stranger := ana.stranger()
	c.post(stranger, "/api/v1/guests", `{`).fails(http.StatusBadRequest, "bad-json")
	c.post(stranger.with("Origin", "https://other.test"), "/api/v1/guests", "").fails(http.StatusForbidden, "cross-origin")
	c.post(stranger, "/api/v1/rooms", ticTacToe).fails(http.StatusUnauthorized, "no-guest")
	c.post(ana, "/api/v1/rooms", `{"game":"chess"}`).fails(http.StatusBadRequest, "unknown-game")
	c.post(ana, "/api/v1/rooms", strings.Repeat(" ", 64<<10+1)).fails(http.StatusRequestEntityTooLarge, "body-too-large")
	c.get(ana, roomAPI("00000")).fails(http.StatusNotFound, "no-room")
	c.get(ana, socketOf(ana.create(ticTacToe))).fails(http.StatusBadRequest, "not-a-socket")
	c.get(ana, "/api/v1/tournaments/none").fails(http.StatusNotFound, "no-tournament")
	c.post(host, "/api/v1/tournaments", `{"format":"ladder"}`).fails(http.StatusBadRequest, "tournament-format")
	c.get(ana, "/metrics").fails(http.StatusUnauthorized, "no-host-key")
}
