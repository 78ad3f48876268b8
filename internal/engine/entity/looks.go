package entity

import (
	"strconv"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// attachment is a display that keeps its place beside another prop.
type attachment struct {
	prop      *Prop
	ahead, up float64
}

// Kind is the prop's type of entity.
func (p *Prop) Kind() string { return p.kind }

// Attach adds a display that moves with another prop, and is removed with it.
func (s *Props) Attach(to, display *Prop, ahead, up float64) {
	display.at = to.at.Moved(ahead, 0, up)
	display.fields = append(display.fields, protocol.TeleportDuration(moveTicks))
	to.attached = append(to.attached, attachment{s.Add(display), ahead, up})
}

// RaiseName moves a creature's name, if it has one, from its tag to a sign that is attached at another place.
func (s *Props) RaiseName(creature *Prop, ahead, up float64) {
	name := text.Plain(creature.name)
	if creature.name == "" {
		return
	}
	creature.name, creature.fields = "", Creature(creature.kind, creature.at).fields
	s.Send(protocol.Metadata{Entity: creature.id, Fields: []protocol.Field{protocol.CustomNameVisible(false)}})
	s.Attach(creature, Sign(creature.at, 1, func(*lang.Language) text.Text { return name }), ahead, up)
}

// Glow outlines a creature in one of the sixteen named colours. Only the first call has an effect.
func (s *Props) Glow(creature *Prop, colour string) {
	if creature.glow != "" {
		return
	}
	creature.glow, s.encoded = colour, nil
	for _, packet := range creature.glowPackets() {
		s.Send(packet)
	}
}

// glowPackets put a creature in a team of its own, since a glow has the colour of the team.
func (p *Prop) glowPackets() []protocol.Packet {
	return []protocol.Packet{
		protocol.AddTeam{Team: p.team(), Members: []string{protocol.EntityUUID(p.id).String()}, Color: p.glow},
		protocol.Metadata{Entity: p.id, Fields: []protocol.Field{protocol.Flags(protocol.Glowing)}},
	}
}

func (p *Prop) team() string { return "glow" + strconv.Itoa(int(p.id)) }
