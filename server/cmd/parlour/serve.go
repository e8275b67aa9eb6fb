package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/sqlite"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/server"
)

type serveCommand struct {
	dataFolder

	Addr         string `env:"PARLOUR_ADDR" default:":8080" help:"Where to listen. Port 0 picks a free one."`
	PublicURL    string `env:"PARLOUR_PUBLIC_URL" placeholder:"URL" help:"Where guests reach the server, if not where it listens."`
	HostKey      string `env:"PARLOUR_HOST_KEY" placeholder:"KEY" help:"The key to the console and the metrics. By default a random one, kept in the data folder."`
	NoRateLimits bool   `env:"PARLOUR_NO_RATE_LIMITS" help:"Lift the caps on rates, for benchmarks."`
}

func (serveCommand) Help() string {
	return `Examples:

	parlour
	parlour serve --addr 127.0.0.1:9000 --data ./evening
	parlour serve --public-url https://games.example.org`
}

func (c serveCommand) Run(ctx context.Context, std streams) (err error) {
	config := server.Config{HostKey: c.HostKey, NoRateLimits: c.NoRateLimits, Log: slog.New(slog.NewTextHandler(std.err, nil))}
	if config.PublicURL, err = c.publicURL(); err != nil {
		return usageError{err}
	}
	// Listen would take an empty address for any port on every interface.
	if _, port, _ := net.SplitHostPort(c.Addr); port == "" {
		return usageError{fmt.Errorf("--addr must be HOST:PORT or :PORT, such as :8080, not %q", c.Addr)}
	}
	dir, err := c.path()
	if err != nil {
		return err
	}
	store, err := sqlite.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if config.HostKey == "" {
		if config.HostKey, err = storedHostKey(dir); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address, such as --addr :8081", err)
	}
	defer listener.Close()
	config.Hub, err = rooms.Open(ctx, rooms.Config{Store: store, Games: catalog.Games(), Log: config.Log, NoRateLimits: c.NoRateLimits})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Hub.Close()) }()
	if config.Party, err = party.Open(ctx, party.Config{Hub: config.Hub, Journal: store, Log: config.Log}); err != nil {
		return err
	}
	defer config.Party.Close()

	origin := server.Address(listener)
	fmt.Fprintln(std.out, "Parlour is at", origin)
	if isTerminal(std.out) {
		if public := config.PublicURL; public != nil {
			origin = public.Scheme + "://" + public.Host
		}
		welcome(std.out, origin, config.HostKey, os.Getenv)
	}
	go tendMemory(ctx)
	return server.Serve(ctx, listener, config)
}

func (c serveCommand) publicURL() (*url.URL, error) {
	if c.PublicURL == "" {
		return nil, nil
	}
	public, err := url.Parse(c.PublicURL)
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Hostname() == "" || len(public.Path) > 1 {
		return nil, fmt.Errorf("--public-url must be a scheme and a host, such as https://games.example.org, not %q", c.PublicURL)
	}
	// Browsers leave the scheme's own port out of an origin.
	public.Host = strings.TrimSuffix(public.Host, map[string]string{"http": ":80", "https": ":443"}[public.Scheme])
	return public, nil
}
