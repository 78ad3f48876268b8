package entity

import (
	"slices"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// moveTicks is how long a client takes to glide a mob to its new place.
const moveTicks = 3

func hide(viewer *player.Player, props []*Prop) {
	var ids []int32
	var humans []uuid.UUID
	for _, prop := range props {
		if ids = append(ids, prop.id); prop.kind == "player" {
			humans = append(humans, prop.human.UUID)
		}
		if prop.glow != "" {
			viewer.Send(protocol.RemoveTeam{Team: prop.team()})
		}
	}
	if len(ids) > 0 {
		viewer.Send(protocol.RemoveEntities{Entities: ids})
	}
	if len(humans) > 0 {
		viewer.Send(protocol.RemovePlayers{UUIDs: humans})
	}
}

// Props are a room's props and the players who see them.
type Props struct {
	ids     *IDs
	props   []*Prop
	viewers []*player.Player
	// encoded caches the packets that show all the props to a newcomer. Any change clears it.
	encoded map[*lang.Language]*protocol.Shared
}

// NewProps takes its ids from the room's allocator.
func NewProps(ids *IDs) *Props { return &Props{ids: ids} }

// Join shows every prop to a player, and all later changes.
func (s *Props) Join(viewer *player.Player) {
	s.viewers = append(s.viewers, viewer)
	if s.encoded == nil {
		s.encoded = map[*lang.Language]*protocol.Shared{}
	}
	if s.encoded[viewer.Language] == nil {
		var packets []protocol.Packet
		for _, prop := range s.props {
			packets = prop.appendAppearance(packets, viewer.Language)
		}
		s.encoded[viewer.Language] = protocol.NewShared(packets...)
	}
	viewer.SendShared(s.encoded[viewer.Language])
}

// Leave undoes Join.
func (s *Props) Leave(viewer *player.Player) {
	if i := slices.Index(s.viewers, viewer); i >= 0 {
		s.viewers = slices.Delete(s.viewers, i, i+1)
		hide(viewer, s.props)
	}
}

// Add puts a prop in the room and returns it.
func (s *Props) Add(prop *Prop) *Prop {
	prop.id = s.ids.Take()
	s.props, s.encoded = append(s.props, prop), nil
	s.sendTranslated(func(l *lang.Language) []protocol.Packet { return prop.appendAppearance(nil, l) })
	return prop
}

// sendTranslated gives every viewer some packets. Neighbours who read one language share them.
func (s *Props) sendTranslated(packetsIn func(*lang.Language) []protocol.Packet) {
	var packets []protocol.Packet
	for i, viewer := range s.viewers {
		if i == 0 || viewer.Language != s.viewers[i-1].Language {
			packets = packetsIn(viewer.Language)
		}
		for _, packet := range packets {
			viewer.Send(packet)
		}
	}
}

// Remove takes a prop away. Nil, or one already gone, is harmless.
func (s *Props) Remove(prop *Prop) {
	if i := slices.Index(s.props, prop); i >= 0 {
		s.props, s.encoded = slices.Delete(s.props, i, i+1), nil
		for _, viewer := range s.viewers {
			hide(viewer, []*Prop{prop})
		}
		s.ids.Free(prop.id)
		for _, a := range prop.attached {
			s.Remove(a.prop)
		}
	}
}

func (s *Props) find(id int32) *Prop {
	if i := slices.IndexFunc(s.props, func(p *Prop) bool { return p.id == id }); i >= 0 {
		return s.props[i]
	}
	return nil
}

// Move glides a prop to a spot over a few ticks.
func (s *Props) Move(prop *Prop, to world.Spot) {
	from := prop.at
	if from == to {
		return
	}
	prop.at, s.encoded = to, nil
	turned := from.Yaw != to.Yaw
	s.Send(protocol.MoveEntity{
		Entity: prop.id, From: player.Position(from), To: player.Position(to), Yaw: to.Yaw, Turned: turned,
		Ticks: moveTicks,
	})
	for _, a := range prop.attached {
		s.Move(a.prop, to.Moved(a.ahead, 0, a.up))
	}
	if turned && prop.words == nil && prop.kind != "item_display" {
		s.Send(protocol.RotateHead{Entity: prop.id, Yaw: to.Yaw})
	}
}

// Swing swings a human's arm.
func (s *Props) Swing(prop *Prop) { s.Send(protocol.SwingArm{Entity: prop.id}) }

// Hurt flashes a creature red.
func (s *Props) Hurt(prop *Prop) { s.Send(protocol.Hurt{Entity: prop.id}) }

// Crouch bends or straightens a human.
func (s *Props) Crouch(prop *Prop, crouching bool) {
	s.Send(protocol.Metadata{Entity: prop.id, Fields: crouch(crouching)})
}

// Rewrite shows a sign's words again, after what they depend on has changed.
func (s *Props) Rewrite(prop *Prop) {
	s.encoded = nil
	s.sendTranslated(func(l *lang.Language) []protocol.Packet { return []protocol.Packet{prop.textPacket(l)} })
}

// Send gives every viewer a packet.
func (s *Props) Send(packet protocol.Packet) {
	for _, viewer := range s.viewers {
		viewer.Send(packet)
	}
}

// Handle runs the click of a prop that an attack or an interaction names.
func (s *Props) Handle(clicker *player.Player, event protocol.Event) {
	if prop := s.find(event.Entity); prop != nil && prop.Click != nil {
		clicker.Hotbar.ConsumeClick(event.At)
		prop.Click(clicker)
	}
}
