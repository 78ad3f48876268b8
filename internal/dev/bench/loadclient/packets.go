//go:build linux

package loadclient

import (
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// The first protocol numbers in which a packet layout changed.
const (
	firstWithTickEnd      = 768
	firstWithChatChecksum = 770
	firstWithAttack       = 775
	firstEchoingPosition  = 777
	firstWithPunch        = 777
	firstWithMoveTicks    = 777
)

// maxPacketsInState is above every packet id of every protocol state.
const maxPacketsInState = 256

// handler reads the fields of a packet from the server.
type handler func(*Player, wire.Reader)

// packetTable holds one version's packet ids, and the handler for each packet that the client reads.
type packetTable struct {
	*protocol.Version
	handlers [protocol.Play + 1][maxPacketsInState]handler
	ids      [protocol.Play + 1]map[string]int32
	hitbox   int32
}

func newPacketTable(version *protocol.Version) *packetTable {
	t := &packetTable{Version: version, hitbox: hitboxType(version)}
	for state, handlers := range map[protocol.State]map[string]handler{
		protocol.Handshake: nil,
		protocol.Login: {
			"login_disconnect": (*Player).onDisconnect, "login_compression": (*Player).onCompression,
			"login_finished": (*Player).onLoginFinished, "hello": (*Player).onEncryptionRequest,
		},
		protocol.Configuration: {
			"disconnect": (*Player).onDisconnect, "keep_alive": (*Player).onKeepAlive,
			"select_known_packs": (*Player).onKnownPacks, "finish_configuration": (*Player).onConfigured,
		},
		protocol.Play: {
			"disconnect": (*Player).onDisconnect, "keep_alive": (*Player).onKeepAlive, "ping": (*Player).onPing,
			"player_position": (*Player).onPosition, "set_passengers": (*Player).onPassengers,
			"system_chat": (*Player).onChat, "open_screen": (*Player).onMenu,
			"container_close": (*Player).onMenuClosed, "sound_entity": (*Player).onSound,
			"set_time": (*Player).onTime, "add_entity": (*Player).onAddEntity,
			"move_entity_pos": (*Player).onMoveEntity, "remove_entities": (*Player).onRemoveEntities,
		},
	} {
		for name, handle := range handlers {
			t.handlers[state][version.ClientboundID(state, name)] = handle
		}
		t.ids[state] = map[string]int32{}
		for id := range int32(maxPacketsInState) {
			t.ids[state][version.ServerboundName(state, id)] = id
		}
	}
	return t
}

// since768 reports whether the version uses the packet layouts of protocol 768 and later.
func (t *packetTable) since768() bool { return t.Number >= firstWithTickEnd }
