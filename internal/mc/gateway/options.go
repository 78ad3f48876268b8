package gateway

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Profile is a player's identity: UUID, name, skin and address.
type Profile = auth.Profile

// Options set up a Gateway. Hooks run on connections' goroutines, many at once.
type Options struct {
	// Auth is Offline, Online or Velocity.
	Auth auth.Mode
	// Session is asked in online mode.
	Session auth.SessionServer
	// Secret is Velocity's forwarding secret. It is never logged.
	Secret []byte
	// ProxyProtocol lists the addresses that must send a PROXY header to log in. No other may send one.
	ProxyProtocol []netip.Prefix
	// Versions may join.
	Versions *protocol.Versions
	Limits   Limits
	// Logger may be nil.
	Logger *slog.Logger

	// Status answers the server list.
	Status func() Status
	// Admit gives the reason why an authenticated player may not join, or nothing if they may.
	// An admitted player may never reach Join, and others are admitted in between.
	Admit func(Profile) text.Text
	// Headroom, if set, is the share of the usual rate at which players may log in now.
	Headroom func() float64
	// Join takes over a connection in play state. No play packet is read until it returns.
	Join func(*Conn)
	// Say translates a gateway.* message; args are pairs of name and value. The locale is empty
	// until the client has told it, which is after login.
	Say func(locale, key string, args ...string) text.Text
}

func (o Options) check() error {
	switch {
	case o.Auth != auth.Offline && o.Auth != auth.Online && o.Auth != auth.Velocity:
		return fmt.Errorf("auth is %q: use offline, online or velocity", o.Auth)
	case o.Auth == auth.Velocity && len(o.Secret) == 0:
		return errors.New("auth is velocity but the secret is empty: " +
			"supply the contents of Velocity's forwarding.secret")
	case o.Versions == nil || o.Status == nil || o.Admit == nil || o.Join == nil || o.Say == nil:
		return errors.New("a gateway needs its versions and all four hooks")
	}
	return nil
}

// Limits bound what one client can cost. A zero field takes the default in docs/run/security.md.
type Limits struct {
	// PendingLogins counts connections that are not yet in play.
	PendingLogins int
	// PerAddress counts connections from one IPv4 address or IPv6 /64. Loopback is exempt.
	PerAddress int
	// LoginTime runs from connecting to entering play.
	LoginTime time.Duration
	// Silence is how long a player may leave pings and keep-alives unanswered.
	Silence time.Duration
	// Packets, Chat and Commands are per second.
	Packets, Chat, Commands int
	// Outgoing is how many bytes may wait for a client that is not reading.
	Outgoing int
}

func (l Limits) withDefaults() Limits {
	return Limits{
		PendingLogins: cmp.Or(l.PendingLogins, 1024),
		PerAddress:    cmp.Or(l.PerAddress, 64),
		LoginTime:     cmp.Or(l.LoginTime, time.Minute),
		Silence:       cmp.Or(l.Silence, 30*time.Second),
		Packets:       cmp.Or(l.Packets, 500),
		Chat:          cmp.Or(l.Chat, 5),
		Commands:      cmp.Or(l.Commands, 10),
		Outgoing:      cmp.Or(l.Outgoing, 4<<20),
	}
}

// Limits that nobody should need to change.
const (
	// loginFrame holds until the player is admitted, playFrame afterwards. Both bound inflated size too.
	loginFrame = 8 << 10
	playFrame  = 64 << 10
	// handshakeTimeout is for a whole server-list ping, or for the handshake of a login.
	handshakeTimeout = 10 * time.Second
	// closeTimeout is for the last message to get out.
	closeTimeout = 2 * time.Second
)
