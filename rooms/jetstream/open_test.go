package jetstream

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	natsjs "github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
)

func TestAStreamThatCannotBeUsedIsRefused(t *testing.T) {
	t.Parallel()
	url := natstest.Run(t, 1, nil).URL()
	s := mustOpen(t, url)
	for want, spoil := range map[string]func(*natsjs.StreamConfig){
		"has format 2, and this Parlour reads up to format 1": func(c *natsjs.StreamConfig) { c.Metadata[formatKey] = "2" },
		"is not Parlour's": func(c *natsjs.StreamConfig) { c.Metadata = nil },
		"discard old":      func(c *natsjs.StreamConfig) { c.MaxAge = time.Hour },
	} {
		reconfigure(t, s, func(config *natsjs.StreamConfig) {
			*config = streamConfig(1)
			spoil(config)
		})
		_, err := Open(t.Context(), Config{URL: url})
		wantError(t, err, want)
	}
}

func TestBadSettingsAreNamedWithoutThePassword(t *testing.T) {
	t.Parallel()
	guarded := natstest.Run(t, 1, func(int) *server.Options { return &server.Options{Username: "ana", Password: "right-secret"} })
	host := strings.TrimPrefix(guarded.URL(), "nats://")
	right := "nats://ana:right-secret@" + host
	for _, test := range []struct {
		config Config
		want   string
	}{
		{Config{}, "each address must be"},
		{Config{URL: "nats://ana:wrong-secret@" + host}, "Authorization Violation"},
		{Config{URL: "nats://ana:secret%zz@" + host}, "percent-encoded"},
		{Config{URL: "nats://127.0.0.1:1/secret@" + host}, "percent-encoded"},
		{Config{URL: "nats://127.0.0.1:1,secret@" + host}, "percent-encoded"},
		{Config{URL: right}, "does not have JetStream"},
		{Config{URL: right, Replicas: 6}, "1 to 5 replicas"},
		{Config{URL: right, Cert: "node.pem"}, "given together"},
		{Config{URL: right, CA: filepath.Join(t.TempDir(), "missing.pem")}, "missing.pem"},
	} {
		_, err := Open(t.Context(), test.config)
		wantError(t, err, test.want)
		if strings.Contains(err.Error(), "secret") {
			t.Errorf("the password is in %q", err)
		}
	}
}

func checkOpeningAtOnce(t *testing.T) {
	cluster := natstest.New(t, 3, nil)
	cluster.Start(0, 1)
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := Open(ctx, Config{URL: cluster.URL(0)}); !errors.Is(err, rooms.ErrNoQuorum) {
		t.Fatalf("with a server yet to join, got error %v", err)
	}

	cluster.Start(2)
	opened := make(chan error)
	for member := range 3 {
		go func() {
			s, err := Open(t.Context(), Config{URL: cluster.URL(member)})
			if err == nil {
				err = s.Close()
			}
			opened <- err
		}()
	}
	ok(t, errors.Join(<-opened, <-opened, <-opened))
	if got := streamOf(t, mustOpen(t, cluster.URL())).CachedInfo().Config.Replicas; got != 3 {
		t.Errorf("the stream has %d replicas", got)
	}
}

// shipped loads the configuration that comes with Parlour. The cluster sets the addresses anew.
func shipped(t *testing.T, member int) *server.Options {
	text, err := os.ReadFile("../../server/packaging/nats/nats.conf")
	ok(t, err)
	environment := fmt.Sprintf(`NATS_NAME: nats-%d, NATS_STORE: %q, NATS_LISTEN: "127.0.0.1:1", NATS_CLUSTER_LISTEN: "127.0.0.1:1"
		NATS_ROUTES: [], NATS_ROUTE_PASSWORD: between, NATS_PARLOUR_PASSWORD: secret
	`, member, t.TempDir())
	options, err := server.ProcessConfigFile(saved(t, append([]byte(environment), text...)))
	ok(t, err)
	return options
}

func checkShipped(t *testing.T, servers int, syncs bool) {
	cluster := natstest.Run(t, servers, func(member int) *server.Options {
		options := shipped(t, member)
		options.SyncAlways = options.SyncAlways && syncs
		return options
	})
	var log strings.Builder
	s, err := Open(t.Context(), Config{
		URL: strings.ReplaceAll(cluster.URL(), "//", "//parlour:secret@"),
		Log: slog.New(slog.NewTextHandler(&log, nil)),
	})
	ok(t, err)
	defer s.Close()
	await := following(t, s, "A")
	await(mustAppend(t, s, "A", 0, "one", playing("A")))
	wantEntries(t, s, "A", "one")
	if got := streamOf(t, s).CachedInfo().Config.Replicas; got != servers {
		t.Errorf("the stream has %d replicas", got)
	}
	if strings.Contains(log.String(), "sync_interval") == syncs {
		t.Errorf("the log is %q", &log)
	}
}

func checkCredentialsAndTLS(t *testing.T) {
	cert, key := selfSigned(t)
	credentials, trusting := issueCredentials(t)
	cluster := natstest.Run(t, 3, func(member int) *server.Options {
		options := trusting()
		var err error
		options.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true})
		ok(t, err)
		options.ServerName, options.JetStream, options.TLSTimeout, options.AuthTimeout = fmt.Sprint("nats-", member), true, 10, 10
		return options
	})
	whole := Config{URL: cluster.URL(), Credentials: credentials, CA: cert, Cert: cert, Key: key}
	s, err := Open(t.Context(), whole)
	ok(t, err)
	defer s.Close()
	mustAppend(t, s, "A", 0, "one", playing("A"))
	wantEntries(t, s, "A", "one")

	for want, omit := range map[string]func(*Config){
		"Authorization Violation": func(c *Config) { c.Credentials = "" },
		"x509":                    func(c *Config) { c.CA = "" },
		"connect to NATS":         func(c *Config) { c.Cert, c.Key = "", "" },
	} {
		config := whole
		omit(&config)
		_, err := Open(t.Context(), config)
		wantError(t, err, want)
	}
}

// selfSigned returns the files of a certificate that is the authority, the server's and the client's.
func selfSigned(t *testing.T) (cert, key string) {
	public, private, err := ed25519.GenerateKey(nil)
	ok(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	ok(t, err)
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	ok(t, err)
	return saved(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})),
		saved(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
}

// issueCredentials returns a user's file, and the settings of a server that trusts its issuer.
func issueCredentials(t *testing.T) (file string, trusting func() *server.Options) {
	newKey := func(prefix nkeys.PrefixByte) (nkeys.KeyPair, string) {
		pair, err := nkeys.CreatePair(prefix)
		ok(t, err)
		id, err := pair.PublicKey()
		ok(t, err)
		return pair, id
	}
	sign := func(claims jwt.Claims, signer nkeys.KeyPair) string {
		token, err := claims.Encode(signer)
		ok(t, err)
		return token
	}
	operator, operatorID := newKey(nkeys.PrefixByteOperator)
	account, accountID := newKey(nkeys.PrefixByteAccount)
	_, systemID := newKey(nkeys.PrefixByteAccount)
	user, userID := newKey(nkeys.PrefixByteUser)

	claims := jwt.NewAccountClaims(accountID)
	claims.Limits.DiskStorage = jwt.NoLimit
	resolver := &server.MemAccResolver{}
	ok(t, resolver.Store(accountID, sign(claims, operator)))
	ok(t, resolver.Store(systemID, sign(jwt.NewAccountClaims(systemID), operator)))
	seed, err := user.Seed()
	ok(t, err)
	text, err := jwt.FormatUserConfig(sign(jwt.NewUserClaims(userID), account), seed)
	ok(t, err)
	return saved(t, text), func() *server.Options {
		return &server.Options{TrustedKeys: []string{operatorID}, SystemAccount: systemID, AccountResolver: resolver}
	}
}

func saved(t *testing.T, text []byte) (path string) {
	path = filepath.Join(t.TempDir(), "file")
	ok(t, os.WriteFile(path, text, 0o600))
	return path
}
