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
func (c *Conn) login(request handshakeRequest, headerMissing bool) error {
	options := &c.gateway.options
	c.updateAndSend(func() { c.state, c.version = stateLogin, request.version })
	switch {
	case headerMissing:
		return missingHeaderError()
	case request.version == nil:
		releases := strings.Join(options.Versions.Releases(), ", ")
		return kickError{key: "gateway.version", args: []string{"versions", releases}}
	case request.legacyProxy:
		return kickError{key: "gateway.proxy-legacy", cause: errors.New("the proxy must use modern forwarding")}
	case c.slot.limitErr != nil:
		return c.slot.limitErr
	}
	profile, err := c.authenticate()
	if err != nil {
		return err
	}
	c.updateAndSend(func() { c.profile = profile })
	if err := c.waitForLoginRate(); err != nil {
		return err
	}
	if reason := options.Admit(profile); len(reason) > 0 {
		c.Kick(reason)
		return errDone
	}
	c.updateAndSend(c.finishLogin)
	c.frames.SetCompression(c.version.Compression())
	c.frames.SetLimit(playFrame)
	r, err := c.expect(loginAcknowledged)
	if err != nil {
		return err
	}
	return r.Finish()
}

func (c *Conn) authenticate() (Profile, error) {
	r, err := c.expect(loginHello)
	if err != nil {
		return Profile{}, err
	}
	name := r.String(loginFrame)
	r.UUID() // the client's own UUID, which is not trusted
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
		return Profile{}, kickError{key: "gateway.bad-name"}
	}
	profile.Address = c.profile.Address
	return profile, nil
}

func (c *Conn) askSessionServer(name string) (Profile, error) {
	serverID, err := c.encrypt()
	if err != nil {
		return Profile{}, err
	}
	profile, err := c.gateway.options.Session.HasJoined(c.gateway.ctx, name, serverID)
	switch {
	case errors.Is(err, auth.ErrUnverified):
		return Profile{}, kickError{key: "gateway.unverified"}
	case c.gateway.ctx.Err() != nil:
		return Profile{}, kickError{key: "gateway.closing"}
	case err != nil:
		return Profile{}, kickError{key: "gateway.session-down", cause: err}
	}
	profile.Address = c.profile.Address
	return profile, nil
}

// encrypt agrees a secret with the client and encrypts both directions with it.
func (c *Conn) encrypt() (serverID string, err error) {
	key, err := c.gateway.key()
	if err != nil {
		return "", kickError{key: "gateway.error", cause: err}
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
	encryptedSecret, encryptedToken := r.ByteArray(loginFrame), r.ByteArray(loginFrame)
	if err := r.Finish(); err != nil {
		return "", err
	}
	secret, err := key.Open(encryptedSecret, encryptedToken, token)
	if err != nil {
		return "", err
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return "", err
	}
	c.frames.SetCipher(CFB8.NewCFB8Decrypt(block, secret))
	c.updateAndSend(func() { c.block, c.cipher = block, CFB8.NewCFB8Encrypt(block, secret) })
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
		cause := errors.New("a direct connection, or a proxy without modern forwarding")
		return Profile{}, kickError{key: "gateway.proxy-missing", cause: cause}
	}
	profile, err := auth.Forwarded(r.Rest(), c.gateway.options.Secret)
	switch {
	case errors.Is(err, auth.ErrSignature):
		return Profile{}, kickError{key: "gateway.proxy-secret", cause: err}
	case errors.Is(err, auth.ErrProfile):
		return Profile{}, kickError{key: "gateway.bad-name"}
	case err != nil:
		return Profile{}, err
	}
	c.slot.countAddress(profile.Address, c.gateway.options.Limits.PerAddress)
	return profile, c.slot.limitErr
}

// finishLogin needs mu.
func (c *Conn) finishLogin() {
	compression := c.version.Compression()
	c.frame(loginCompression, func(w *wire.Writer) { w.Count(compression.Threshold()) })
	c.compression = compression
	c.append(protocol.LoginFinished{
		UUID: c.profile.UUID, Name: c.profile.Name, Properties: c.profile.Properties, Session: uuid.New(),
	})
	c.state = stateConfiguration
}
