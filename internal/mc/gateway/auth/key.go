package auth

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/subtle"
	"crypto/x509"
	"errors"
	"math/big"
)

const (
	keyBits     = 1024 // as the game's own server and Velocity use
	secretBytes = 16
)

// ErrChallenge means that the client did not encrypt the token with our key.
var ErrChallenge = errors.New("wrong answer to the encryption request")

// Key is the RSA key under which clients send their shared secret. It lasts one run of the server.
type Key struct {
	// Public is in DER form, as the encryption request carries it.
	Public  []byte
	private *rsa.PrivateKey
}

// NewKey takes tens of milliseconds.
func NewKey() (*Key, error) {
	private, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return nil, err
	}
	public, err := x509.MarshalPKIXPublicKey(&private.PublicKey)
	return &Key{Public: public, private: private}, err
}

// Open checks that encryptedToken holds token, and returns the shared secret.
func (k *Key) Open(encryptedSecret, encryptedToken, token []byte) ([]byte, error) {
	if subtle.ConstantTimeCompare(k.decrypt(encryptedToken, len(token)), token) != 1 {
		return nil, ErrChallenge
	}
	return k.decrypt(encryptedSecret, secretBytes), nil
}

// decrypt gives random bytes for a bad message, so that a client learns nothing about its padding.
func (k *Key) decrypt(encrypted []byte, size int) []byte {
	plain := make([]byte, size)
	_, _ = rand.Read(plain)
	//nolint:staticcheck // The protocol fixes this padding.
	_ = rsa.DecryptPKCS1v15SessionKey(nil, k.private, encrypted, plain)
	return plain
}

// ServerID is what client and server both show the session server to name this connection.
func (k *Key) ServerID(secret []byte) string {
	return signedHex(sha1.Sum(append(secret[:len(secret):len(secret)], k.Public...)))
}

// signedHex prints a digest as Java prints a two's-complement integer.
func signedHex(digest [sha1.Size]byte) string {
	n := new(big.Int).SetBytes(digest[:])
	if digest[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*sha1.Size))
	}
	return n.Text(16)
}
