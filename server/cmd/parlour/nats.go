package main

import (
	"context"
	"log/slog"

	"github.com/parlour/parlour/rooms/jetstream"
)

// natsCluster is the flags of the commands that work on a cluster.
type natsCluster struct {
	NATS         string `name:"nats" env:"PARLOUR_NATS" placeholder:"URL" help:"The NATS cluster that keeps the rooms: nats://HOST:PORT, or several with commas."`
	NATSCreds    string `name:"nats-creds" env:"PARLOUR_NATS_CREDS" placeholder:"FILE" help:"A NATS credentials file."`
	NATSCA       string `name:"nats-ca" env:"PARLOUR_NATS_CA" placeholder:"FILE" help:"The authorities to trust for TLS to NATS."`
	NATSCert     string `name:"nats-cert" env:"PARLOUR_NATS_CERT" placeholder:"FILE" help:"A certificate to show to NATS."`
	NATSKey      string `name:"nats-key" env:"PARLOUR_NATS_KEY" placeholder:"FILE" help:"That certificate's key."`
	NATSReplicas int    `name:"nats-replicas" env:"PARLOUR_NATS_REPLICAS" placeholder:"N" help:"How many NATS servers keep the rooms. By default 3, or 1 on a lone server."`
}

func (n natsCluster) natsConfig(log *slog.Logger) jetstream.Config {
	return jetstream.Config{
		URL: n.NATS, Credentials: n.NATSCreds, CA: n.NATSCA, Cert: n.NATSCert, Key: n.NATSKey, Replicas: n.NATSReplicas, Log: log,
	}
}

func (n natsCluster) openCluster(ctx context.Context, log *slog.Logger) (*jetstream.Store, error) {
	return jetstream.Open(ctx, n.natsConfig(log))
}
