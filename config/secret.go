package config

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const hiddenMark = "(hidden)"

// A Secret prints, logs and marshals as "(hidden)". Convert it to a string to use it.
type Secret string

// String hides the secret. An empty one stays empty.
func (s Secret) String() string {
	if s == "" {
		return ""
	}
	return hiddenMark
}

// GoString hides the secret from %#v.
func (s Secret) GoString() string { return s.String() }

// MarshalText hides the secret from JSON and from logs.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// masked is shown as one thing and compared as another, so that a changed secret counts as a change.
type masked struct {
	shown  string
	actual Secret
}

func (m masked) MarshalJSON() ([]byte, error) { return json.Marshal(m.shown) }

// secretFile declares the file that holds a secret. The variable env, if set, is used instead: see fromEnv.
func (l *loader) secretFile(path *string, secret *Secret, env string) value {
	file := l.file(path)
	return file.then(func(n *yamlread.Node) {
		if *path == "" || l.env(env) != "" {
			return
		}
		// No message names the file: people paste the secret itself here.
		data, err := yamlread.ReadFile(*path)
		*secret = Secret(strings.TrimSpace(yamlread.Decode(data)))
		switch {
		case err != nil:
			n.Errorf("cannot read this file: %v; put the secret in a file and name the file here, or set %s", err, env)
		case *secret == "" || strings.Contains(string(*secret), "\n"):
			n.Errorf("this file must hold the secret on one line, and nothing else")
		}
	}).shownAs(func() any { return masked{file.show().(string), *secret} })
}

func (l *loader) env(name string) string { return strings.TrimSpace(l.Getenv(name)) }

// fromEnv lets a variable override a secret, and tells whether it did.
func (l *loader) fromEnv(secret *Secret, env string) bool {
	given := l.env(env)
	if given != "" {
		*secret = Secret(given)
	}
	return given != ""
}

// link declares a URL with one of these schemes. Neither its faults nor the effective config show a password.
func link[T ~string](field *T, schemes ...string) value {
	return single(field, schemes[0]+" URL", typed("string"), func(n *yamlread.Node) (T, bool) {
		word, ok := n.Word()
		if !ok || isNone(word) {
			return "", ok
		}
		if fault := linkFault(word, schemes...); fault != "" {
			n.Errorf("%s", fault)
			return "", false
		}
		return T(word), true
	}).shownAs(func() any { return masked{withoutPasswords(string(*field)), Secret(*field)} })
}

// linkFault says what is wrong with a URL, without repeating it.
func linkFault(address string, schemes ...string) string {
	parsed, err := url.Parse(address)
	for _, scheme := range schemes {
		if !strings.HasPrefix(address, scheme+"://") {
			continue
		}
		if err != nil || parsed.Host == "" && strings.HasPrefix(scheme, "http") {
			return "this URL is malformed; check its host and port, and write @ / # % in a password as %40 %2F %23 %25"
		}
		return ""
	}
	return "use a URL that starts with " + strings.Join(schemes, ":// or ") + "://"
}

// withoutPasswords hides a URL's password, a token given as its user, and its query apart from sslmode.
func withoutPasswords(address string) string {
	parsed, err := url.Parse(address)
	if address == "" || err != nil || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") {
		return Secret(address).String() // the end of a password cannot be found
	}
	shown := parsed.Scheme + "://"
	switch _, hasPassword := parsed.User.Password(); {
	case parsed.User == nil:
	case hasPassword:
		shown += parsed.User.Username() + ":" + hiddenMark + "@"
	case strings.HasPrefix(parsed.Scheme, "http"):
		shown += hiddenMark + "@"
	default:
		shown += parsed.User.String() + "@"
	}
	shown += parsed.Host + parsed.EscapedPath()
	if parsed.RawQuery == "" {
		return shown
	}
	query := strings.Split(parsed.RawQuery, "&")
	for i, pair := range query {
		if !strings.HasPrefix(pair, "sslmode=") {
			query[i] = hiddenMark
		}
	}
	return shown + "?" + strings.Join(query, "&")
}
