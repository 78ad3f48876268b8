//go:build linux

package fleet

import (
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// The first protocols with a layout.
const (
	firstWithTickEnd   = 774
	firstEchoingPlace  = 777
	mostPacketsInState = 256
)

// handler reads the fields of a packet from the server.
type handler func(*Player, wire.Reader)

// dialect is one version's packet numbers.
type dialect struct {
	*protocol.Version
	handlers [protocol.Play + 1][mostPacketsInState]handler
	ids      [protocol.Play + 1]map[string]int32
}

func newDialect(version *protocol.Version) *dialect {
	d := &dialect{Version: version}
	for state, handlers := range map[protocol.State]map[string]handler{
		protocol.Handshake: nil,
		protocol.Login: {
			"login_disconnect": (*Player).onDisconnect, "login_compression": (*Player).onCompression, "login_finished": (*Player).onLoginFinished,
		},
		protocol.Configuration: {
			"disconnect": (*Player).onDisconnect, "keep_alive": (*Player).onKeepAlive,
			"select_known_packs": (*Player).onKnownPacks, "finish_configuration": (*Player).onConfigured,
		},
		protocol.Play: {
			"disconnect": (*Player).onDisconnect, "keep_alive": (*Player).onKeepAlive, "ping": (*Player).onPing,
			"player_position": (*Player).onPosition, "set_passengers": (*Player).onPassengers, "system_chat": (*Player).onChat,
			"open_screen": (*Player).onMenu, "container_close": (*Player).onMenuClosed, "sound_entity": (*Player).onSound,
			"set_time": (*Player).onTime,
		},
	} {
		for name, handle := range handlers {
			d.handlers[state][version.ClientboundID(state, name)] = handle
		}
		d.ids[state] = map[string]int32{}
		for id := range int32(mostPacketsInState) {
			d.ids[state][version.ServerboundName(state, id)] = id
		}
	}
	return d
}

func (d *dialect) modern() bool { return d.Number >= firstWithTickEnd }
