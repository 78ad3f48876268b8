// Package auth establishes who a player is: by the name that they send, by Mojang's session server,
// or by a Velocity proxy's signature. It touches no game connection.
package auth

import (
	"net"
	"net/netip"
	"strings"

	"github.com/Tnze/go-mc/offline"
	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// Mode is a way of establishing who a player is, named as in the config.
type Mode string

// The modes. Auto must go through Resolve before use.
const (
	Auto     Mode = "auto"
	Offline  Mode = "offline"
	Online   Mode = "online"
	Velocity Mode = "velocity"
)

// Resolve turns Auto into Offline when listen, a host and port, is a loopback address, and
// into Online otherwise. Other modes stay as they are.
func (m Mode) Resolve(listen string) Mode {
	if m != Auto {
		return m
	}
	host, _, _ := net.SplitHostPort(listen)
	if address, _ := netip.ParseAddr(host); address.IsLoopback() || strings.EqualFold(host, "localhost") {
		return Offline
	}
	return Online
}

// The client's own limits. Profiles are passed on to other players, whom a longer one would disconnect.
const (
	MaxName          = 16
	maxProperties    = 16
	maxPropertyName  = 64
	maxPropertyValue = 32767
	maxSignature     = 1024
)

// Profile is a player's identity.
type Profile struct {
	UUID uuid.UUID
	// Name is 1 to 16 letters, digits and underscores. A name that Mojang or the proxy has
	// verified may also hold . * + and -, as those of old accounts and Bedrock players do.
	Name string
	// NetworkName is what the network's other servers call the player. It is Name, but may have spaces where that has
	// underscores. It is empty unless a proxy gave it.
	NetworkName string
	// Properties hold the skin.
	Properties []protocol.Property
	// Address is the player's own, also behind a proxy. It is zero for an in-memory connection.
	Address netip.Addr
}

// IsBedrock reports whether Floodgate made the UUID, which is then 64 zero bits and an Xbox id. It is false for a
// Bedrock player who has linked a Java account.
func (p Profile) IsBedrock() bool { return p.UUID != uuid.Nil && [8]byte(p.UUID[:8]) == [8]byte{} }

// OfflineProfile accepts the name that a player sends, unverified. It is false if the name is not allowed.
func OfflineProfile(name string) (Profile, bool) {
	return Profile{UUID: offline.NameToUUID(name), Name: name}, validName(name, "_")
}

func validName(name, punctuation string) bool {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return name != "" && len(name) <= MaxName && strings.Trim(name, alphanumeric+punctuation) == ""
}

// usable says whether an authenticated profile is safe to log, store and show to other players.
func (p Profile) usable() bool {
	for _, property := range p.Properties {
		if len(property.Name) > maxPropertyName || len(property.Value) > maxPropertyValue ||
			len(property.Signature) > maxSignature {
			return false
		}
	}
	return p.UUID != uuid.Nil && validName(p.Name, "_.*+-") && len(p.Properties) <= maxProperties
}
