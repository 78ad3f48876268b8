package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const (
	mojangSessionURL = "https://sessionserver.mojang.com/session/minecraft/hasJoined"
	sessionTimeout   = 10 * time.Second
	maxSessionAnswer = 64 << 10
)

// ErrUnverified means that the session server does not know of this login.
var ErrUnverified = errors.New("the session server does not vouch for this login")

// SessionServer asks whether a login is genuine. The zero value asks Mojang and waits ten seconds.
type SessionServer struct {
	// URL is the whole address of the hasJoined call, less its query.
	URL     string
	Timeout time.Duration
	// Transport is nil for the default.
	Transport http.RoundTripper
}

// HasJoined gives the profile that the session server holds for name. Any error other than
// ErrUnverified is an outage.
func (s SessionServer) HasJoined(ctx context.Context, name, serverID string) (Profile, error) {
	if !(Profile{UUID: uuid.Max, Name: name}).usable() {
		return Profile{}, ErrUnverified
	}
	query := url.Values{"username": {name}, "serverId": {serverID}}
	address := cmp.Or(s.URL, mojangSessionURL) + "?" + query.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Profile{}, err
	}
	client := http.Client{
		Transport:     s.Transport,
		Timeout:       cmp.Or(s.Timeout, sessionTimeout),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return Profile{}, err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return readSession(io.LimitReader(response.Body, maxSessionAnswer), name)
	case http.StatusNoContent:
		return Profile{}, ErrUnverified
	default:
		return Profile{}, fmt.Errorf("the session server answered with status %d", response.StatusCode)
	}
}

func readSession(body io.Reader, name string) (Profile, error) {
	var answer struct {
		ID         uuid.UUID
		Name       string
		Properties []protocol.Property
	}
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return Profile{}, fmt.Errorf("the session server's answer: %w", err)
	}
	profile := Profile{UUID: answer.ID, Name: answer.Name, Properties: answer.Properties}
	if !profile.usable() || !strings.EqualFold(profile.Name, name) {
		return Profile{}, errors.New("the session server's answer is not this player's profile")
	}
	return profile, nil
}
