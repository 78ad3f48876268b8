package gateway

import (
	"crypto/aes"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/Tnze/go-mc/net/CFB8"
	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// The ids of login packets to the client whose layout is the same in every version.
const (
	loginDisconnect  = 0
	loginEncrypt     = 1
	loginCompression = 3
	loginQuery       = 4
)

// Login packets from the client.
const (
	loginHello = iota
	loginKey
	loginAnswer
	loginAcknowledged
)

// login ends with the client admitted and in configuration.
func (c *Conn) login(hello greeting) error {
	options := &c.gateway.options
	c.step(func() { c.stage, c.version = stageLogin, hello.version })
	switch {
	case hello.version == nil:
		return refusal{key: "gateway.version", args: []string{"versions", strings.Join(options.Versions.Releases(), ", ")}}
	case hello.legacyProxy:
		return refusal{key: "gateway.proxy-legacy", cause: errors.New("the proxy must use modern forwarding")}
	case c.place.over != nil:
		return c.place.over
	}
	profile, err := c.identify()
	if err != nil {
		return err
	}
	c.step(func() { c.profile = profile })
	if err := c.awaitTurn(); err != nil {
		return err
	}
	if reason := options.Admit(profile); len(reason) > 0 {
		c.Kick(reason)
		return errOver
	}
	c.step(c.finishLogin)
	c.frames.SetCompression(c.version.Compression())
	c.frames.SetLimit(playFrame)
	r, err := c.expect(loginAcknowledged)
	if err != nil {
		return err
	}
	return r.Finish()
}

func (c *Conn) identify() (Profile, error) {
	r, err := c.expect(loginHello)
	if err != nil {
		return Profile{}, err
	}
	name := r.String(loginFrame)
	r.UUID() // only a claim
	if err := r.Finish(); err != nil {
		return Profile{}, err
	}
	switch c.gateway.options.Auth {
	case auth.Online:
		return c.askSessionServer(name)
	case auth.Velocity:
		return c.askProxy()
	}
	profile, ok := auth.OfflineProfile(name)
	if !ok {
		return Profile{}, refusal{key: "gateway.bad-name"}
	}
	profile.Address = c.profile.Address
	return profile, nil
}

func (c *Conn) askSessionServer(name string) (Profile, error) {
	serverID, err := c.encrypt()
	if err != nil {
		return Profile{}, err
	}
	profile, err := c.gateway.options.Session.HasJoined(c.gateway.life, name, serverID)
	switch {
	case errors.Is(err, auth.ErrUnverified):
		return Profile{}, refusal{key: "gateway.unverified"}
	case c.gateway.life.Err() != nil:
		return Profile{}, refusal{key: "gateway.closing"}
	case err != nil:
		return Profile{}, refusal{key: "gateway.session-down", cause: err}
	}
	profile.Address = c.profile.Address
	return profile, nil
}

// encrypt agrees a secret with the client and enciphers both directions with it.
func (c *Conn) encrypt() (serverID string, err error) {
	key, err := c.gateway.key()
	if err != nil {
		return "", refusal{key: "gateway.error", cause: err}
	}
	token := make([]byte, 4)
	_, _ = rand.Read(token)
	c.reply(loginEncrypt, func(w *wire.Writer) {
		w.String("") // server id
		w.ByteArray(key.Public)
		w.ByteArray(token)
		w.Bool(true) // should authenticate
	})
	r, err := c.expect(loginKey)
	if err != nil {
		return "", err
	}
	sealedSecret, sealedToken := r.ByteArray(loginFrame), r.ByteArray(loginFrame)
	if err := r.Finish(); err != nil {
		return "", err
	}
	secret, err := key.Open(sealedSecret, sealedToken, token)
	if err != nil {
		return "", err
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return "", err
	}
	c.frames.SetCipher(CFB8.NewCFB8Decrypt(block, secret))
	c.step(func() { c.cipher = CFB8.NewCFB8Encrypt(block, secret) })
	return key.ServerID(secret), nil
}

func (c *Conn) askProxy() (Profile, error) {
	const queryID = 1
	c.reply(loginQuery, func(w *wire.Writer) {
		w.VarInt(queryID)
		w.String(auth.ForwardingChannel)
		w.Byte(auth.ForwardingVersion)
	})
	r, err := c.expect(loginAnswer)
	if err != nil {
		return Profile{}, err
	}
	if r.VarInt() != queryID {
		return Profile{}, errors.New("answer to a query that was not made")
	}
	if !r.Bool() {
		return Profile{}, refusal{key: "gateway.proxy-missing", cause: errors.New("a direct connection, or a proxy without modern forwarding")}
	}
	profile, err := auth.Forwarded(r.Rest(), c.gateway.options.Secret)
	switch {
	case errors.Is(err, auth.ErrSignature):
		return Profile{}, refusal{key: "gateway.proxy-secret", cause: err}
	case errors.Is(err, auth.ErrProfile):
		return Profile{}, refusal{key: "gateway.bad-name"}
	case err != nil:
		return Profile{}, err
	}
	c.place.countAddress(profile.Address, c.gateway.options.Limits.PerAddress)
	return profile, c.place.over
}

// finishLogin needs mu.
func (c *Conn) finishLogin() {
	compression := c.version.Compression()
	c.frame(loginCompression, func(w *wire.Writer) { w.Count(compression.Threshold()) })
	c.compression = compression
	c.append(protocol.LoginFinished{
		UUID: c.profile.UUID, Name: c.profile.Name, Properties: c.profile.Properties, Session: uuid.New(),
	})
	c.stage = stageConfiguration
}
