// Package natscluster lays out three real NATS servers on loopback, with the configuration that
// Parlour ships, for the drills and the benchmark. It needs the go command and the checkout.
package natscluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Size is the number of servers, which are numbered from 0.
const Size = 3

// Cluster is the addresses, folders and password of the servers. It runs none of them itself.
type Cluster struct {
	program, config, dir string
	clients, routes      []string
	// password is new each time, so that no other cluster's servers or nodes can join.
	password string
}

// New builds the release of NATS that go.mod names, and keeps it and the servers' data in a folder.
func New(ctx context.Context, dir string) (*Cluster, error) {
	c := &Cluster{program: filepath.Join(dir, "nats-server.exe"), dir: dir, password: "p" + rand.Text()}
	if out, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-s", "-o", c.program, "github.com/nats-io/nats-server/v2").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building NATS: %w\n%s", err, out)
	}
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the checkout: %w", err)
	}
	c.config = filepath.Join(strings.TrimSpace(string(root)), "server", "packaging", "nats", "nats.conf")
	addresses, err := freeAddresses(2 * Size)
	if err != nil {
		return nil, err
	}
	c.clients, c.routes = addresses[:Size], addresses[Size:]
	return c, nil
}

// freeAddresses keeps below the ports that the system hands out, since one of those might go to
// somebody else while its server is down.
func freeAddresses(n int) (addresses []string, err error) {
	const lowest, span = 20000, 10000
	for range 100 * n {
		listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(lowest+mathrand.IntN(span)))
		if err != nil {
			continue
		}
		defer listener.Close()
		if addresses = append(addresses, listener.Addr().String()); len(addresses) == n {
			return addresses, nil
		}
	}
	return nil, errors.New("there are no free ports for NATS")
}

// Name is what the cluster calls a server.
func Name(server int) string { return "nats-" + strconv.Itoa(server) }

// Command returns the way to run a server, with the addresses and the data that it had before.
func (c *Cluster) Command(ctx context.Context, server int) *exec.Cmd {
	var routes []string
	for _, address := range c.routes {
		routes = append(routes, "nats://route:"+c.password+"@"+address)
	}
	cmd := exec.CommandContext(ctx, c.program, "--config", c.config)
	cmd.Env = append(os.Environ(),
		"NATS_NAME="+Name(server),
		"NATS_STORE='"+filepath.Join(c.dir, Name(server))+"'",
		"NATS_LISTEN="+c.clients[server],
		"NATS_CLUSTER_LISTEN="+c.routes[server],
		"NATS_ROUTES=["+strings.Join(routes, ", ")+"]",
		"NATS_ROUTE_PASSWORD="+c.password,
		"NATS_PARLOUR_PASSWORD="+c.password,
	)
	return cmd
}

// Listening reports whether a server takes connections. The cluster may have no leader yet.
func (c *Cluster) Listening(server int) bool {
	conn, err := net.Dial("tcp", c.clients[server])
	return err == nil && conn.Close() == nil
}

// URL returns the value for --nats.
func (c *Cluster) URL() string {
	var urls []string
	for _, address := range c.clients {
		urls = append(urls, "nats://parlour:"+c.password+"@"+address)
	}
	return strings.Join(urls, ",")
}
