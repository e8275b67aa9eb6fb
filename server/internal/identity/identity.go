// Package identity finds out who sent a request: a guest, by a token in a header or a cookie, and
// the host, by the host key. The router does so once, and hands the [Client] to the handler.
package identity

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/proxy"
	"github.com/parlour/parlour/server/internal/site"
)

const (
	// TokenCookie holds a browser's token.
	TokenCookie = "parlour"

	// RefusalBadToken is the code for a bearer token that is no guest's.
	RefusalBadToken = "bad-token"
	// RefusalRemoved is the code for the token, in a header or a cookie, of a guest whom the host has removed.
	RefusalRemoved = "removed"
	// StartAgain is the query with which a removed guest's browser asks to be a new guest.
	StartAgain = "start-again"
)

// Client is who sent a request. The zero value is a stranger.
type Client struct {
	// Guest is zero unless the request has a guest's token, or has made a guest.
	Guest rooms.Guest
	// Network is the client's IP address, or for IPv6 its /64, since one device may use any address in that.
	Network netip.Addr
	// IsScript is set if the request has a bearer token, right or wrong.
	IsScript bool
	// HasHostCookie decides only whether pages draw the host's tools. Each tool's route checks the key.
	HasHostCookie bool
	// HasKeyInURL is set if the request followed the host's link.
	HasKeyInURL bool

	isHost bool
	// token is the one that gave Guest, if the request had it.
	token string
	// tokenErr is why a token gave no guest. keyErr is the refusal for too many wrong host keys.
	tokenErr, keyErr error
}

// Token returns the one that the request came with.
func (c *Client) Token() string { return c.token }

// IsRemoved reports whether the client has the token of a guest whom the host has removed.
func (c *Client) IsRemoved() bool { return rules.CodeOf(c.tokenErr) == RefusalRemoved }

// CheckToken fails if the client sent a wrong bearer token or a removed guest's, or if a token could
// not be looked up.
func (c *Client) CheckToken() error {
	if c.keyErr != nil && rules.CodeOf(c.tokenErr) == RefusalBadToken {
		return c.keyErr
	}
	return c.tokenErr
}

// CheckGuest fails unless the client is a guest.
func (c *Client) CheckGuest() error {
	if err := c.CheckToken(); err != nil || c.Guest.ID != "" {
		return err
	}
	return rules.Refuse("no-guest")
}

// LimitKey returns whom limits count against. It prefers the guest, since a whole party shares one address.
func (c *Client) LimitKey() limit.Key {
	switch {
	case c.Guest.ID != "":
		return limit.Key{Guest: c.Guest.ID}
	case c.isHost:
		return limit.Host
	default:
		return c.NetworkKey()
	}
}

// NetworkKey is the key for limits that all the clients at one address share.
func (c *Client) NetworkKey() limit.Key { return limit.Key{Network: c.Network} }

// Service identifies clients, and makes guests. It is safe for concurrent use.
type Service struct {
	hub     *rooms.Hub
	limits  *limit.Limits
	hostKey string
	// recentHosts holds the ids of the last few guests who have shown the host key.
	recentHosts *lru.Cache[string, struct{}]
}

// New returns a service for which nobody is the host if hostKey is empty.
func New(hub *rooms.Hub, limits *limit.Limits, hostKey string) *Service {
	recentHosts, _ := lru.New[string, struct{}](16) // only a size below 1 fails
	return &Service{hub: hub, limits: limits, hostKey: hostKey, recentHosts: recentHosts}
}

// Identify returns who sent a request. It charges for wrong host keys, so call it once for each.
func (s *Service) Identify(r *http.Request) *Client {
	c := &Client{Network: proxy.RemoteIP(r)}
	if c.Network.Is6() {
		c.Network = netip.PrefixFrom(c.Network, 64).Masked().Addr()
	}
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	c.IsScript, bearer = strings.EqualFold(scheme, "Bearer"), strings.TrimSpace(bearer)
	if c.IsScript {
		c.token = bearer
		c.Guest, c.tokenErr = s.guestByToken(r.Context(), bearer, rules.Refuse(RefusalBadToken))
	} else if c.token = site.Cookie(r, TokenCookie); c.token != "" {
		// An unknown cookie is no error, since it may be from before the data was erased.
		c.Guest, c.tokenErr = s.guestByToken(r.Context(), c.token, nil)
	}
	if c.Guest.ID != "" && CheckName(c.Guest.Name) != nil {
		s.replaceName(r, c)
	}
	s.tryHostKey(r, c, bearer)
	return c
}

// Recheck fails if the client's guest has been signed out or erased since [Service.Identify]. Whatever
// would be told of a sign-out calls it once it is listening, so that none can fall in between.
func (s *Service) Recheck(ctx context.Context, c *Client) error {
	if c.Guest.ID == "" {
		return nil
	}
	_, err := s.guestByToken(ctx, c.token, rules.Refuse(RefusalBadToken))
	return err
}

// guestByToken has no limit on tries, since a token is too long to guess.
func (s *Service) guestByToken(ctx context.Context, token string, ifUnknown error) (rooms.Guest, error) {
	guest, err := s.hub.Identify(ctx, token)
	switch {
	case errors.Is(err, rooms.ErrRemoved):
		return rooms.Guest{}, rules.Refuse(RefusalRemoved)
	case errors.Is(err, rooms.ErrNotFound):
		return rooms.Guest{}, ifUnknown
	default:
		return guest, err
	}
}

// NewGuest makes the client a guest with create, which is [rooms.Hub.NewGuest] or [rooms.Hub.Welcome].
// It charges the client's network, but not for the host, so that a flood cannot close the console.
func (s *Service) NewGuest(ctx context.Context, c *Client, name string,
	create func(context.Context, string) (rooms.Guest, string, error),
) (token string, err error) {
	if !c.isHost {
		if err := s.limits.NewGuests.Take(c.NetworkKey()); err != nil {
			return "", err
		}
	}
	guest, token, err := create(ctx, name)
	if err == nil {
		c.Guest, c.tokenErr = guest, nil
	}
	return token, err
}

// FindGuest returns a guest by id. It refuses one who has been removed or erased.
func FindGuest(ctx context.Context, hub *rooms.Hub, id string) (rooms.Guest, error) {
	guest, err := hub.Guest(ctx, id)
	if errors.Is(err, rooms.ErrNotFound) || slices.Contains(hub.House().Removed, id) {
		return rooms.Guest{}, rules.Refuse("unknown-guest")
	}
	return guest, err
}
