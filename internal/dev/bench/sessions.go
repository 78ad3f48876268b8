//go:build linux

package bench

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"net/http"

	"github.com/Tnze/go-mc/offline"
	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// vouch stands in for Mojang's session server. It knows everyone, by their offline UUID, and gives them a signed skin
// of a real one's size that deflates no better.
func vouch(w http.ResponseWriter, request *http.Request) {
	const skinBytes, signatureBytes = 320, 512
	name := request.URL.Query().Get("username")
	noise := []byte(name)
	for len(noise) < skinBytes+signatureBytes {
		sum := sha512.Sum512(noise)
		noise = append(noise, sum[:]...)
	}
	encode := base64.StdEncoding.EncodeToString
	skin := protocol.Property{
		Name: "textures", Value: encode(noise[:skinBytes]), Signature: encode(noise[skinBytes:][:signatureBytes]),
	}
	_ = json.NewEncoder(w).Encode(struct { // The server reports an answer that it did not get.
		ID         uuid.UUID
		Name       string
		Properties []protocol.Property
	}{offline.NameToUUID(name), name, []protocol.Property{skin}})
}
