package main

import (
	"context"
	"errors"
	"log/slog"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/server"
	"github.com/parlour/parlour/server/internal/gcpace"
)

type serveCommand struct {
	listenFlags
	dataFolder
	proxyFlags  `group:"On the internet:"`
	tlsFlags    `group:"On the internet:"`
	retention   `group:"How long things are kept (days as in 30d, a duration as in 12h, or 0 for ever):"`
	natsCluster `group:"Several nodes:"`
	logFlags    `group:"Logs and benchmarks:"`

	HostKey      string `env:"PARLOUR_HOST_KEY" placeholder:"KEY" help:"The key to the console and the metrics. By default a random one, kept in the data folder."`
	NoRateLimits bool   `env:"PARLOUR_NO_RATE_LIMITS" group:"Logs and benchmarks:" help:"Lift the caps on rates and counts. Caps on sizes stay."`
}

func (serveCommand) Help() string {
	return `A party needs no flags: open the address that is printed.

Examples:

	parlour
	parlour serve --addr 127.0.0.1:9000 --data ./evening
	parlour serve --addr 127.0.0.1:8080 --public-url https://example.org/games --trusted-proxy 127.0.0.1
	parlour serve --addr :443 --tls-cert fullchain.pem --tls-key privkey.pem
	parlour serve --nats nats://10.0.0.1:4222,nats://10.0.0.2:4222,nats://10.0.0.3:4222`
}

func (c serveCommand) Run(ctx context.Context, std streams) (err error) {
	config, err := c.config(c.logger(std.err))
	if err != nil {
		return usageError{err}
	}
	secure, err := c.tlsConfig(config.Log)
	if err != nil {
		return err
	}
	dir, err := c.path()
	if err != nil {
		return err
	}
	store, bus, err := c.openStore(ctx, dir, config.Log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if config.HostKey == "" {
		if config.HostKey, err = c.defaultHostKey(ctx, dir, store); err != nil {
			return err
		}
	}
	listener, err := c.listen(secure)
	if err != nil {
		return err
	}
	defer listener.Close()
	return c.withRooms(ctx, store, bus, config, func(config server.Config) error {
		announce(std.out, server.Address(listener), config)
		return server.Serve(ctx, gcpace.Start(ctx, listener), config)
	})
}

// config checks the flags, before anything is opened.
func (c serveCommand) config(log *slog.Logger) (config server.Config, err error) {
	config = server.Config{HostKey: c.HostKey, NoRateLimits: c.NoRateLimits, Log: log}
	if config.PublicURL, err = c.publicURL(); err != nil {
		return config, err
	}
	if config.TrustedProxies, err = c.trustedProxies(); err != nil {
		return config, err
	}
	return config, errors.Join(c.checkAddr(), c.checkTLS())
}

// withRooms adds a hub and a party to the config, and keeps them open while serve runs.
func (c serveCommand) withRooms(ctx context.Context, store rooms.Store, bus rooms.Bus, config server.Config, serve func(server.Config) error) (err error) {
	config.Hub, err = rooms.Open(ctx, rooms.Config{
		Store: store, Bus: bus, Games: catalog.Games(), Log: config.Log, NoRateLimits: c.NoRateLimits,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Hub.Close()) }()
	if config.Party, err = party.Open(ctx, party.Config{Hub: config.Hub, Journal: store, Log: config.Log}); err != nil {
		return err
	}
	defer config.Party.Close()
	defer c.startExpiry(ctx, config.Hub, config.Party.Spared(), config.Log)()
	return serve(config)
}
