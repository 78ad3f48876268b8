//go:build linux

package loadclient

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"errors"

	"github.com/Tnze/go-mc/net/CFB8"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// Ciphers are the two directions of an encrypted connection, as the server has them.
func Ciphers(secret [aes.BlockSize]byte) (encrypt, decrypt cipher.Stream) {
	block, _ := aes.NewCipher(secret[:]) // Only a key of another length is refused.
	return CFB8.NewCFB8Encrypt(block, secret[:]), CFB8.NewCFB8Decrypt(block, secret[:])
}

// onEncryptionRequest answers an online server. It tells no session server, so that must be one that trusts anyone.
func (p *Player) onEncryptionRequest(r wire.Reader) {
	r.ByteArray(r.Len()) // server id
	parsed, err := x509.ParsePKIXPublicKey(r.ByteArray(r.Len()))
	key, isRSA := parsed.(*rsa.PublicKey)
	if err != nil || !isRSA {
		p.drop("the server sent no RSA key")
		return
	}
	var secret [aes.BlockSize]byte
	_, _ = rand.Read(secret[:]) // It never fails.
	p.send("key", func(w *wire.Writer) {
		for _, plain := range [...][]byte{secret[:], r.ByteArray(r.Len())} {
			//nolint:staticcheck // The protocol fixes this padding.
			sealed, sealErr := rsa.EncryptPKCS1v15(rand.Reader, key, plain)
			w.ByteArray(sealed)
			err = errors.Join(err, sealErr)
		}
	})
	if err != nil {
		p.drop(err.Error())
	}
	p.encrypt, p.decrypt = Ciphers(secret)
}
