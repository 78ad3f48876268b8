package auth

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// The login query that asks Velocity for a player's profile, and the layout that it asks for.
const (
	ForwardingChannel = "velocity:player_info"
	ForwardingVersion = 1
)

// Why a proxy's answer is refused.
var (
	ErrSignature = errors.New("forwarded profile is signed with another secret")
	ErrProfile   = errors.New("forwarded profile has an unusable name or UUID")
)

// Forwarded checks Velocity's answer to the forwarding query and reads the profile in it.
func Forwarded(answer, secret []byte) (Profile, error) {
	r := wire.NewReader(answer)
	signature := r.Raw(sha256.Size)
	mac := hmac.New(sha256.New, secret)
	mac.Write(answer[len(signature):])
	if !hmac.Equal(signature, mac.Sum(nil)) {
		return Profile{}, ErrSignature
	}
	if version := r.VarInt(); version != ForwardingVersion {
		return Profile{}, fmt.Errorf("asked for forwarding version %d and got %d", ForwardingVersion, version)
	}
	const maxAddress = 255
	address, _ := netip.ParseAddr(r.String(maxAddress))
	profile := Profile{Address: address.Unmap().WithZone(""), UUID: r.UUID(), Name: r.String(MaxName)}
	for range r.Count(maxProperties) {
		property := protocol.Property{Name: r.String(maxPropertyName), Value: r.String(maxPropertyValue)}
		if r.Bool() {
			property.Signature = r.String(maxSignature)
		}
		profile.Properties = append(profile.Properties, property)
	}
	if err := r.Finish(); err != nil {
		return Profile{}, fmt.Errorf("forwarded profile: %w", err)
	}
	if profile.NetworkName = profile.Name; profile.IsBedrock() {
		profile.Name = strings.ReplaceAll(profile.Name, " ", "_") // so that it is one word in a command
	}
	if !profile.usable() {
		return Profile{}, ErrProfile
	}
	return profile, nil
}
