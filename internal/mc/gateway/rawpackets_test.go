package gateway_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"slices"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// These build a client's bytes without a client, for malformed input, fuzz seeds and benchmarks.

const (
	proxySecret = "correct horse"
	skin        = "eyJ0ZXh0dXJlcyI6e319"
	vouchedID   = "069a79f4-44e9-4726-a5be-fca90e38aaf5"
)

func plain(id int32, fields ...byte) []byte {
	var w wire.Writer
	w.VarInt(id)
	w.Raw(fields)
	w.Frame(0, nil)
	return w.Buf
}

// serverbound is a small packet, found by name, in the format that follows login.
func serverbound(v *protocol.Version, state protocol.State, name string, fields ...byte) []byte {
	for id := range int32(128) {
		if v.ServerboundName(state, id) == name {
			return plain(0, append([]byte{byte(id)}, fields...)...)
		}
	}
	panic("no packet " + name)
}

func handshake(number int32, address string, intent int32) []byte {
	var w wire.Writer
	w.VarInt(number)
	w.String(address)
	w.Uint16(25565)
	w.VarInt(intent)
	return plain(0, w.Buf...)
}

func hello(number int32, name string) []byte {
	var w wire.Writer
	w.String(name)
	w.UUID(uuid.Nil)
	return append(handshake(number, "localhost", 2), plain(0, w.Buf...)...)
}

// intoPlay is all that a client sends from the end of login to play.
func intoPlay(v *protocol.Version) []byte {
	var packs wire.Writer
	packs.Count(1)
	packs.String("minecraft")
	packs.String("core")
	packs.String(v.Releases[0])
	return slices.Concat(
		serverbound(v, protocol.Login, "login_acknowledged"),
		serverbound(v, protocol.Configuration, "select_known_packs", packs.Buf...),
		serverbound(v, protocol.Configuration, "finish_configuration"))
}

// forwarding is a profile as Velocity lays it out, before it is signed.
func forwarding(address, name string) []byte {
	var w wire.Writer
	w.VarInt(1)
	w.String(address)
	w.UUID(uuid.MustParse(vouchedID))
	w.String(name)
	w.Count(1)
	w.String("textures")
	w.String(skin)
	w.Bool(true)
	w.String("signed")
	return w.Buf
}

func signed(secret string, payload []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(payload)
	return append(mac.Sum(nil), payload...)
}

func proxyAnswer(data []byte) []byte { return plain(2, append([]byte{1, 1}, data...)...) }
