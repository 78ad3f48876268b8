package protocol

import (
	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
)

const maxPlayerName = 16

// Property is part of a profile as the session server gives it; "textures" holds the skin.
type Property struct {
	Name      string `json:"name"`
	Value     string `json:"value"`
	Signature string `json:"signature,omitempty"`
}

// PlayerInfo is what a client must know of a player, itself included, to draw them.
type PlayerInfo struct {
	UUID uuid.UUID
	// Name is cut to 16 characters.
	Name       string
	Properties []Property
	// Listed puts the player in the tab list.
	Listed bool
}

// AddPlayers introduces players. For one already known it updates Listed.
type AddPlayers struct{ Players []PlayerInfo }

func (p AddPlayers) encode(e *encoder) {
	const add, gameMode, listed, displayName = 0x01, 0x04, 0x08, 0x20
	e.play("player_info_update")
	e.Byte(add | gameMode | listed | displayName)
	e.Count(len(p.Players))
	for _, player := range p.Players {
		e.UUID(player.UUID)
		e.limited(player.Name, maxPlayerName)
		e.properties(player.Properties)
		e.VarInt(adventureMode)
		e.Bool(player.Listed)
		e.Bool(false) // no display name
	}
}

func (e *encoder) properties(properties []Property) {
	const maxProperties, maxName, maxSignature = 16, 64, 1024
	properties = properties[:min(len(properties), maxProperties)]
	e.Count(len(properties))
	for _, property := range properties {
		e.limited(property.Name, maxName)
		e.limited(property.Value, maxString)
		e.Bool(property.Signature != "")
		if property.Signature != "" {
			e.limited(property.Signature, maxSignature)
		}
	}
}

// RemovePlayers undoes AddPlayers.
type RemovePlayers struct{ UUIDs []uuid.UUID }

func (p RemovePlayers) encode(e *encoder) {
	e.play("player_info_remove")
	e.Count(len(p.UUIDs))
	for _, id := range p.UUIDs {
		e.UUID(id)
	}
}

// TabList sets the lines above and below the list of players.
type TabList struct{ Header, Footer text.Text }

func (p TabList) encode(e *encoder) {
	e.play("tab_list")
	e.text(p.Header)
	e.text(p.Footer)
}

// AddTeam makes a team whose members neither push nor are pushed. A member is a player's name
// or another entity's UUID, and is in one team at most.
type AddTeam struct {
	Team      string
	HideNames bool
	Members   []string
	// Color is one of the sixteen named colours, or empty. Members glow in it.
	Color string
}

func (p AddTeam) encode(e *encoder) {
	e.play("set_player_team")
	e.limited(p.Team, maxString)
	e.Byte(0)   // create
	e.text(nil) // display name
	const never, noColor = 1, 21
	color, colored := text.ColorIndex(p.Color)
	switch {
	case e.version >= v776:
		e.text(nil) // prefix
		e.text(nil) // suffix
		e.Byte(flag(p.HideNames, never))
		e.Byte(never) // collision
		if e.Bool(colored); colored {
			e.VarInt(int32(color))
		}
		e.Byte(0) // flags
		e.members(p.Members)
		return
	case e.version >= v770:
		e.Byte(0) // flags
		e.Byte(flag(p.HideNames, never))
		e.Byte(never)
	default:
		e.Byte(0) // flags
		if p.HideNames {
			e.String("never")
		} else {
			e.String("always")
		}
		e.String("never")
	}
	if !colored {
		color = noColor
	}
	e.VarInt(int32(color))
	e.text(nil) // prefix
	e.text(nil) // suffix
	e.members(p.Members)
}

// RemoveTeam undoes an AddTeam.
type RemoveTeam struct{ Team string }

func (p RemoveTeam) encode(e *encoder) {
	e.play("set_player_team")
	e.limited(p.Team, maxString)
	e.Byte(1) // remove
}

func (e *encoder) members(members []string) {
	e.Count(len(members))
	for _, member := range members {
		e.limited(member, maxString)
	}
}
