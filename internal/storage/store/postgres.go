package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// lockPostgres makes writers take turns across servers, as SQLite's do, so a check and the write after it
// cannot be split and nothing deadlocks. A server that freezes holding the lock is cut off.
const lockPostgres = `SELECT set_config('idle_in_transaction_session_timeout', '20s', true),
	pg_advisory_xact_lock(1668246895, hashtext(current_schema()))`

const (
	postgresConnectTimeout = 3 * time.Second
	invalidSchema          = "3F" // a class of SQLSTATE
)

func (s *Store) openPostgres(ctx context.Context, o Options) error {
	config, err := parsePostgresURL(o.URL)
	if err != nil {
		return err
	}
	if s.postgres = true; o.Guard {
		s.guard = newGuard(cmp.Or(o.Dir, "."), true)
	}
	host := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	s.name = fmt.Sprintf("postgres://%s@%s/%s", config.User, host, config.Database)
	s.readers = s.addPool(stdlib.OpenDB(*config), 6)
	if !o.ReadOnly {
		s.writer = s.addPool(stdlib.OpenDB(*config), 2)
	}
	if err := s.migrate(ctx); err != nil && (!o.AllowAway || !unreachable(err)) {
		if postgresClass(err) == invalidSchema {
			err = fmt.Errorf("%w; create the schema that search_path names, and let this user use it", err)
		}
		return fmt.Errorf("database %s: %w", s.name, err)
	}
	return nil
}

// parsePostgresURL never quotes the URL or the parser's error, since either may hold the password.
func parsePostgresURL(address string) (*pgx.ConnConfig, error) {
	malformed := errors.New("the database URL must look like postgres://user:password@host:5432/database, " +
		"with any @ / ? # or % in the password written as %40 %2F %3F %23 or %25")
	address = strings.TrimSpace(address)
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "postgres" && u.Scheme != "postgresql") || u.Opaque != "" {
		return nil, malformed
	}
	// An unescaped separator would move part of the password into the host or database name, which errors show.
	separators := strings.Count(address, "@")
	if separators > 1 || (separators == 1 && u.User == nil) {
		return nil, malformed
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, fmt.Errorf("%w; also check the options after the ?, such as sslmode and certificate files",
			malformed)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresConnectTimeout
	}
	return config, nil
}

// unreachable tells a server that is down, starting or full from one that refused the login.
func unreachable(err error) bool {
	if class := postgresClass(err); class != "" {
		return class == "08" || class == "53" || class == "57"
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return connecting
}

// postgresClass returns the first two characters of the SQLSTATE in err, or "".
func postgresClass(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && len(e.Code) >= 2 {
		return e.Code[:2]
	}
	return ""
}
