package testclient

import (
	"cmp"
	"crypto/aes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/x509"
	"math/big"
	"slices"

	"github.com/Tnze/go-mc/net/CFB8"
	"github.com/Tnze/go-mc/offline"
	"github.com/google/uuid"
)

// Profile is a player's identity.
type Profile struct {
	UUID       uuid.UUID
	Name       string
	Properties []Property
}

// Property is part of a profile, such as "textures" for the skin.
type Property struct{ Name, Value, Signature string }

// Forwarding is the player data that a Velocity proxy forwards, beside the name and UUID in Options.
type Forwarding struct {
	Secret     string
	Address    string // the player's IP address; 127.0.0.1 when empty
	Properties []Property
}

// Profile returns the identity that the server gave this player.
func (c *Client) Profile() Profile { return c.profile }

const maxName = 16

func (c *Client) handshake(next phase, intent int) {
	c.sendID(0, fields{}.varInt(c.version).str("localhost").i16(25565).varInt(intent))
	c.enter(next)
}

func (c *Client) startLogin() {
	o := &c.options
	o.Name = cmp.Or(o.Name, "Player")
	o.UUID = cmp.Or(o.UUID, offline.NameToUUID(o.Name))
	c.handshake(phaseLogin, 2)
	c.send("hello", fields{}.str(o.Name).raw(o.UUID[:]))
}

func (c *Client) loginPacket(name string, r *reader) bool {
	switch name {
	case "hello":
		c.encryptionRequest(r)
	case "login_compression":
		c.threshold = r.varInt()
	case "custom_query":
		c.pluginRequest(r)
	case "game_profile", "login_finished":
		c.profile = Profile{r.uuid(), r.str(maxName), r.properties()}
		if c.version < v768 && r.boolean() {
			r.failf("strict error handling is on")
		}
		if c.version >= v776 {
			r.uuid() // the session
		}
		c.send("login_acknowledged", nil)
		c.startConfiguration()
	default:
		return false
	}
	return true
}

func (r *reader) properties() (list []Property) {
	for range r.within("number of properties", r.count(), 17) {
		p := Property{Name: r.str(64), Value: r.str(maxString)}
		if r.boolean() {
			p.Signature = r.str(1024)
		}
		list = append(list, p)
	}
	return list
}

func (c *Client) encryptionRequest(r *reader) {
	serverID, der, token, authenticate := r.str(20), r.blob(), r.blob(), r.boolean()
	parsed, _ := x509.ParsePKIXPublicKey(der) // a failure leaves no RSA key
	key, ok := parsed.(*rsa.PublicKey)
	switch {
	case !ok:
		r.failf("the public key is not RSA in DER form")
	case c.options.Velocity != nil:
		r.failf("Velocity fails on an encryption request")
	case c.encipher != nil:
		r.failf("encryption was requested twice")
	}
	if r.err != nil {
		return
	}
	secret := make([]byte, 16)
	_, _ = rand.Read(secret) // documented never to fail
	if authenticate && c.options.Authenticate != nil {
		if err := c.options.Authenticate(serverHash(slices.Concat([]byte(serverID), secret, der))); err != nil {
			r.failf("authenticating: %w", err)
		}
	}
	var reply fields
	for _, plain := range [][]byte{secret, token} {
		//nolint:staticcheck // the protocol fixes the padding
		sealed, err := rsa.EncryptPKCS1v15(rand.Reader, key, plain)
		if err != nil {
			r.failf("encrypting the reply: %w", err)
		}
		reply = reply.blob(sealed)
	}
	c.send("key", reply)
	block, _ := aes.NewCipher(secret) // 16 bytes is a valid key
	c.encipher, c.socket.decipher = CFB8.NewCFB8Encrypt(block, secret), CFB8.NewCFB8Decrypt(block, secret)
}

// serverHash prints a SHA-1 sum as Java prints a signed number.
func serverHash(data []byte) string {
	sum := sha1.Sum(data)
	n := new(big.Int).SetBytes(sum[:])
	if sum[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*sha1.Size))
	}
	return n.Text(16)
}

func (c *Client) pluginRequest(r *reader) {
	reply, channel := fields{}.varInt(r.varInt()), r.identifier()
	r.rest()
	proxy := c.options.Velocity
	if proxy == nil || channel != "velocity:player_info" {
		c.send("custom_query_answer", reply.boolean(false))
		return
	}
	const forwardingVersion = 1
	data := fields{}.varInt(forwardingVersion).str(cmp.Or(proxy.Address, "127.0.0.1")).
		raw(c.options.UUID[:]).str(c.options.Name).varInt(len(proxy.Properties))
	for _, p := range proxy.Properties {
		if data = data.str(p.Name).str(p.Value).boolean(p.Signature != ""); p.Signature != "" {
			data = data.str(p.Signature)
		}
	}
	mac := hmac.New(sha256.New, []byte(proxy.Secret))
	mac.Write(data)
	c.send("custom_query_answer", reply.boolean(true).raw(mac.Sum(nil)).raw(data))
}
