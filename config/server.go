package config

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const (
	velocitySecretEnv = "CONTESTHALL_VELOCITY_SECRET"
	authEnv           = "CONTESTHALL_AUTH"
)

// Server is the server section.
type Server struct {
	Listen string // host:port
	// Address is the host:port that players type. It may be empty.
	Address string
	// Auth may be AuthAuto, which the caller resolves once it knows where it listens.
	Auth                  Auth
	MaxPlayers            int
	ConnectionsPerAddress int
	Admins, VIPs          Players
	AllowList             AllowList
	MOTD                  string         // one or two lines, with & colour codes
	Icon                  []byte         // a 64 x 64 PNG, or nil
	Language              string         // a locale, such as en or es_mx
	TimeZone              *time.Location // in which days begin
	VelocitySecret        Secret
	ProxyProtocol         []netip.Prefix // who must send a PROXY header
	Name                  string         // the proxy's name for this server, or empty
	Hub                   string         // the proxy's name for the server that /hub leads to, or empty
	SessionServer         string         // a URL with no slash at its end
	Watch                 bool
	Log                   Log

	iconFile, velocitySecretFile string
}

// Auth says how players prove who they are.
type Auth string

// The kinds of authentication.
const (
	AuthAuto     Auth = "auto"
	AuthOnline   Auth = "online"
	AuthOffline  Auth = "offline"
	AuthVelocity Auth = "velocity"
)

func isLoopback(listen string) bool {
	host, _, _ := net.SplitHostPort(listen)
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// Players are names as written, and UUIDs in lower case with dashes.
type Players []string

// Has tells whether a player is listed, by name in any case or by UUID.
func (p Players) Has(name string, id [16]byte) bool {
	spelled := uuid.UUID(id).String()
	return slices.ContainsFunc(p, func(entry string) bool {
		if len(entry) == len(spelled) {
			return entry == spelled
		}
		return strings.EqualFold(entry, name)
	})
}

// AllowList limits who may join.
type AllowList struct {
	Enabled bool
	Names   Players
}

// Log says what is logged, and how.
type Log struct {
	Level  slog.Level
	Format string // text or json
}

func defaultServer() Server {
	return Server{
		Listen:                "127.0.0.1:25565",
		Auth:                  AuthAuto,
		MaxPlayers:            1000,
		ConnectionsPerAddress: 64,
		MOTD:                  "&6&lContest Hall\n&7Contests and minigames",
		Language:              "en",
		TimeZone:              time.UTC,
		SessionServer:         "https://sessionserver.mojang.com",
		Log:                   Log{Level: slog.LevelInfo, Format: "text"},
	}
}

func (l *loader) server(s *Server) value {
	return section(
		declare("listen", address(&s.Listen, 25565, false), "0.0.0.0:25565 lets other machines join.").
			orEnv("CONTESTHALL_LISTEN").needsRestart(),
		declare("address", publicAddress(&s.Address), "What players type to join, for the web page."),
		declare("auth", choice(&s.Auth, AuthAuto, AuthOnline, AuthOffline, AuthVelocity),
			"auto is offline on loopback with no proxy-protocol, else online.").orEnv(authEnv).needsRestart(),
		declare("max-players", whole(&s.MaxPlayers, 1, 100_000), "Online at once.").
			orEnv("CONTESTHALL_MAX_PLAYERS"),
		declare("connections-per-address", whole(&s.ConnectionsPerAddress, 1, 100_000),
			"From one IP address. Loopback is exempt.").needsRestart(),
		declare("admins", l.players(&s.Admins), "Besides those given /op.").
			orEnv("CONTESTHALL_ADMINS"),
		declare("vips", l.players(&s.VIPs), "Besides those given /vip."),
		declare("allow-list", l.allowList(&s.AllowList), "Limits who may join."),
		declare("motd", motd(&s.MOTD), "Shown in the server list.").orEnv("CONTESTHALL_MOTD"),
		declare("icon", l.file(&s.iconFile), "Read in place of server-icon.png."),
		declare("language", l.language(&s.Language), "For players whose own has no messages."),
		declare("time-zone", timeZone(&s.TimeZone), "Its midnight resets daily limits and leaderboards.").
			orEnv("CONTESTHALL_TIME_ZONE").needsRestart(),
		declare("velocity-secret-file", l.secretFile(&s.velocitySecretFile, &s.VelocitySecret, velocitySecretEnv),
			"The proxy's forwarding.secret, for auth: velocity. "+velocitySecretEnv+" overrides it.").needsRestart(),
		declare("proxy-protocol", l.proxies(&s.ProxyProtocol), "TCP proxies that send a PROXY header.").needsRestart(),
		declare("name", text(&s.Name, 64), "The proxy's name for this server, to say where a tournament is."),
		declare("hub", text(&s.Hub, 64), "The proxy's name for where /hub and the exit lead."),
		declare("session-server", link(&s.SessionServer, "https", "http"), "Confirms online accounts.").needsRestart(),
		declare("watch", boolean(&s.Watch), "Reload on saving.").needsRestart(),
		declare("log", section(
			declare("level", logLevel(&s.Log.Level), "The least that is logged."),
			declare("format", choice(&s.Log.Format, "text", "json"), "Of each line.").needsRestart(),
		), "The log."),
	)
}

func (l *loader) finishServer(n *yamlread.Node) {
	s := &l.config.Server
	s.SessionServer = strings.TrimRight(s.SessionServer, "/")
	if s.SessionServer == "" {
		s.SessionServer = defaultServer().SessionServer
	}
	l.fromEnv(&s.VelocitySecret, velocitySecretEnv)
	auth := cmp.Or(l.envNode(authEnv), n.Get("auth"))
	if s.Auth == AuthVelocity && s.VelocitySecret == "" && s.velocitySecretFile == "" {
		auth.Errorf("velocity needs the proxy's secret; set velocity-secret-file or %s", velocitySecretEnv)
	}
	if s.Auth == AuthOffline && (!isLoopback(s.Listen) || len(s.ProxyProtocol) > 0) {
		auth.Warnf("anyone who reaches %s can join under any name, an admin's too; "+
			"use online or velocity on a public server", s.Listen)
	}
	var err error
	if given := n.Get("icon"); given.IsEmpty() {
		path := l.beside("server-icon.png")
		if s.Icon, err = readIcon(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			l.report.Add(yamlread.Fault{File: l.path, Key: "server.icon", Message: err.Error(), Warning: true})
		}
	} else if s.iconFile != "" {
		if s.Icon, err = readIcon(s.iconFile); err != nil {
			given.Errorf("%v", err)
		}
	}
}

// address declares host:port. A port alone is on this machine, and a host alone has the usual port.
func address(field *string, usualPort int, optional bool) value {
	return single(field, "host:port", typed("string", "integer"), func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		if !ok || optional && isNone(word) {
			return "", ok
		}
		if _, isSwitch := yamlread.ParseBool(word); isSwitch {
			word = "" // on and yes would pass for host names
		}
		parsed, err := yamlread.ParseAddress(word, usualPort)
		if err != nil {
			n.Errorf("%v", err)
		}
		return parsed, err == nil
	})
}

func publicAddress(field *string) value {
	return address(field, 25565, true).then(func(n *yamlread.Node) {
		if host, _, err := net.SplitHostPort(*field); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
			n.Errorf("players cannot connect to this; give the name that they type, such as play.example.org")
		}
	})
}

func (l *loader) players(field *Players) value {
	const longestName = 17 // a proxy may put a mark before a Bedrock player's 16
	return words(l, (*[]string)(field), 10_000, func(entry *string) value {
		return single(entry, "players", typed("string"), func(n *yamlread.Node) (string, bool) {
			word, ok := n.Word()
			if id, err := uuid.Parse(word); err == nil {
				return id.String(), true
			}
			unprintable := func(r rune) bool { return r <= ' ' || r > '~' }
			if ok && (word == "" || len(word) > longestName || strings.ContainsFunc(word, unprintable)) {
				n.Errorf("%s is neither a player's name nor a UUID; put commas between names", yamlread.Quote(word))
				return "", false
			}
			return word, ok
		})
	})
}

func (l *loader) allowList(a *AllowList) value {
	names := l.players(&a.Names)
	v := switchable(&a.Enabled, section(
		declare("enabled", boolean(&a.Enabled), "Admit only these names, and staff."),
		declare("names", names, "Who may join."),
	))
	read := v.read
	v.read = func(n *yamlread.Node) {
		if n.IsList() {
			names.read(n)
			a.Enabled = len(a.Names) > 0
			return
		}
		if read(n); len(a.Names) > 0 && n.Get("enabled").IsEmpty() {
			n.Warnf("these names have no effect until you add enabled: true")
		}
	}
	return v
}

func motd(field *string) value {
	const lines, longest = 2, 500
	plain := single(field, "one or two lines", typed("string", "array"), func(n *yamlread.Node) (string, bool) {
		joined, ok := joinLines(n)
		if !ok {
			return "", false
		}
		return readLines(n.WithText(strings.ReplaceAll(joined, `\n`, "\n")), lines, longest)
	})
	return styled(plain, field, lines)
}

// joinLines reads text that may be written as a list of lines.
func joinLines(n *yamlread.Node) (string, bool) {
	var lines []string
	for _, item := range n.Items() {
		line, _ := item.Text()
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), !n.IsEmpty()
}

func (l *loader) language(field *string) value {
	return single(field, "locale", typed("string"), func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		if !ok {
			return "", false
		}
		locale, ok := parseLocale(word)
		if !ok {
			n.Errorf("%s is not a locale; use a code such as en, es or pt_br", yamlread.Quote(word))
			return "", false
		}
		known := slices.Concat(l.Locales, slices.Sorted(maps.Keys(l.messageFiles)))
		base, _, _ := strings.Cut(locale, "_")
		if l.Locales != nil && !slices.Contains(known, locale) && !slices.Contains(known, base) {
			n.Warnf("there are no messages in %s, so English is used; write messages/%[1]s.yml or use one of: %s",
				locale, strings.Join(known, ", "))
		}
		return locale, true
	})
}

func logLevel(field *slog.Level) value {
	name := strings.ToLower(field.String())
	return choice(&name, "debug", "info", "warn", "error").then(func(*yamlread.Node) {
		_ = field.UnmarshalText([]byte(name)) // name is one of slog's own
	})
}
