package terminal

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlour/parlour/rules"
)

// tokenFolder is the folder of one server's tokens, with a file for each name that has been used there.
// It is empty where nothing can be kept.
type tokenFolder string

func tokenFolderFor(configDir string, address Address) tokenFolder {
	if configDir == "" {
		return ""
	}
	return tokenFolder(filepath.Join(configDir, "parlour", "guests", url.QueryEscape(address.origin)))
}

// tokenFileName keeps a spectator apart from a player of the same name, who would be given their seat.
func tokenFileName(visit Visit) string {
	role, name := "player", sha256.Sum256([]byte(visit.Name))
	if visit.Watch {
		role = "spectator"
	}
	return fmt.Sprintf("%s-%x", role, name[:8])
}

// tokens returns the tokens whose files match a pattern. One that cannot be read is as good as none.
func (f tokenFolder) tokens(pattern string) (tokens []string) {
	files := os.DirFS(string(f))
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		text, _ := fs.ReadFile(files, name)
		if words := strings.Fields(string(text)); len(words) == 1 {
			tokens = append(tokens, words[0])
		}
	}
	return tokens
}

func (f tokenFolder) keep(name, token string) error {
	if f == "" {
		return errors.New("there is no folder for settings")
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(f), name), []byte(token+"\n"), 0o600)
}

// signIn gives the client a token: the one kept for the visit's name, or else a new guest's. With no
// name given, whichever kept guest plays there comes first.
func (c *client) signIn(ctx context.Context, visit Visit, warn func(text string)) error {
	// A wrong link is found out before it makes a guest.
	if _, err := c.playsAs(ctx, ""); err != nil {
		return err
	}
	folder := tokenFolderFor(visit.ConfigDir, c.Address)
	if visit.Name == "" && !visit.Watch {
		for _, token := range folder.tokens("player-*") {
			if plays, err := c.playsAs(ctx, token); err == nil && plays {
				c.token = token
				return nil
			}
		}
	}
	for _, token := range folder.tokens(tokenFileName(visit)) {
		_, err := c.playsAs(ctx, token)
		if rules.CodeOf(err) != refusalBadToken {
			c.token = token
			return err
		}
		if refusal, ok := errors.AsType[*refused](err); ok && refusal.Reason == reasonRemoved {
			warn(refusal.Message)
		}
	}
	var guest struct{ Token string }
	if err := c.call(ctx, c.api()+"/guests", map[string]string{"name": visit.Name}, &guest); err != nil {
		return err
	}
	c.token = guest.Token
	if err := folder.keep(tokenFileName(visit), c.token); err != nil {
		warn(c.lang.T("terminal.token-not-kept", "cause", err))
	}
	return nil
}

// playsAs reports whether a token's guest has a seat in the room, or has joined the quiz.
func (c *client) playsAs(ctx context.Context, token string) (bool, error) {
	state := struct {
		Seat   rules.Seat
		Joined bool
	}{Seat: rules.Spectator}
	asker := client{c.Address, c.lang, token}
	err := asker.call(ctx, c.url(), nil, &state)
	return state.Seat.IsPlayer() || state.Joined, err
}
