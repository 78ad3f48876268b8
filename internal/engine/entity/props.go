package entity

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Nameless is the name of a human figure that shows no name tag. No player can have it.
const Nameless = "~"

const (
	allSkinParts = 0x7f
	// neverWrap is a line width, in font pixels.
	neverWrap = 400
)

// Words is a text in each reader's language.
type Words func(*lang.Language) text.Text

// Prop is an entity that the server moves: a character, an animal, a sign or a click box.
type Prop struct {
	// Click, if set, runs when a player clicks the prop with either button.
	Click func(*player.Player)

	kind   string
	at     world.Spot
	fields []protocol.Field
	words  Words
	// frame is the width and height that a poster's words fill.
	frame [2]float64
	human protocol.PlayerInfo
	id    int32
}

// Creature is a silent mob.
func Creature(kind string, at world.Spot) *Prop {
	return &Prop{kind: kind, at: at, fields: []protocol.Field{protocol.Silent(true), protocol.NoGravity(true)}}
}

// Human is a figure in one of the game's default skins, which the key picks. Keys in a room must differ.
func Human(name, key string, at world.Spot) *Prop {
	info := protocol.PlayerInfo{UUID: uuid.NewSHA1(uuid.Nil, []byte(key)), Name: name}
	return &Prop{kind: "player", at: at, human: info, fields: []protocol.Field{protocol.SkinParts(allSkinParts)}}
}

// Sign is floating text above a spot. It turns to its reader.
func Sign(at world.Spot, size float32, words Words) *Prop {
	const background = 0x90101018
	return &Prop{kind: "text_display", at: at, words: words, fields: []protocol.Field{
		protocol.Billboard(protocol.PivotVertical), protocol.Scale(size, size, size), protocol.Brightness(15, 15),
		protocol.Background(background), protocol.LineWidth(neverWrap),
	}}
}

// Poster is words as large as fit in a frame, which is centred on a spot and faces as it does.
func Poster(at world.Spot, width, height float64, words Words) *Prop {
	return &Prop{kind: "text_display", at: at, words: words, frame: [2]float64{width, height}, fields: []protocol.Field{
		protocol.Brightness(15, 15), protocol.Background(0), protocol.LineWidth(neverWrap),
	}}
}

// fit scales and centres words in a frame, with a margin.
func fit(words text.Text, width, height float64) []protocol.Field {
	// No words are drawn larger than five lines would be. Bold letters are a pixel wider than text.Width says.
	const fontPixel, fewestLines, filled = 0.025, 5, 0.9
	lines, widest := strings.Split(words.String(), "\n"), 1
	for _, line := range lines {
		widest = max(widest, text.Width(line)+utf8.RuneCountInString(line))
	}
	pixel := filled * min(width/float64(widest), height/float64(max(len(lines), fewestLines)*text.LineHeight))
	size := float32(pixel / fontPixel)
	return []protocol.Field{protocol.Scale(size, size, size), protocol.Translation(0, float32(-pixel*float64(len(lines)*text.LineHeight)/2), 0)}
}

// Item is a floating item, centred on a spot, that turns to whoever looks.
func Item(item string, at world.Spot, size float32) *Prop {
	return &Prop{kind: "item_display", at: at, fields: []protocol.Field{
		protocol.DisplayItem(item, false), protocol.DisplayView(protocol.ViewGUI), protocol.LeftRotation(0, 1, 0, 0),
		protocol.Billboard(protocol.PivotVertical), protocol.Scale(size, size, size), protocol.Brightness(15, 15),
	}}
}

// ClickBox is an unseen box standing on a spot.
func ClickBox(at world.Spot, width, height float32, click func(*player.Player)) *Prop {
	return &Prop{kind: "interaction", at: at, Click: click, fields: []protocol.Field{protocol.InteractionWidth(width), protocol.InteractionHeight(height)}}
}

// At is where the prop is.
func (p *Prop) At() world.Spot { return p.at }

// appendAppearance adds the packets that show the prop to someone who reads a language.
func (p *Prop) appendAppearance(packets []protocol.Packet, language *lang.Language) []protocol.Packet {
	if p.kind == "player" {
		packets = append(packets, protocol.AddPlayers{Players: []protocol.PlayerInfo{p.human}})
	}
	packets = append(packets,
		protocol.AddEntity{Entity: p.id, UUID: p.human.UUID, Type: p.kind, At: player.Position(p.at), Yaw: p.at.Yaw},
		protocol.Metadata{Entity: p.id, Fields: p.fields})
	if p.words != nil {
		packets = append(packets, p.writing(language))
	}
	return packets
}

func (p *Prop) writing(language *lang.Language) protocol.Packet {
	words := p.words(language)
	fields := []protocol.Field{protocol.DisplayText(words)}
	if width, height := p.frame[0], p.frame[1]; width > 0 {
		fields = append(fields, fit(words, width, height)...)
	}
	return protocol.Metadata{Entity: p.id, Fields: fields}
}

func hide(viewer *player.Player, props []*Prop) {
	var ids []int32
	var humans []uuid.UUID
	for _, prop := range props {
		if ids = append(ids, prop.id); prop.kind == "player" {
			humans = append(humans, prop.human.UUID)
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
	props   []*Prop
	viewers []*player.Player
	// scenery is all the props as a newcomer gets them, until one changes.
	scenery map[*lang.Language]*protocol.Shared
}

// Join shows every prop to a player, and all later changes.
func (s *Props) Join(viewer *player.Player) {
	s.viewers = append(s.viewers, viewer)
	if s.scenery == nil {
		s.scenery = map[*lang.Language]*protocol.Shared{}
	}
	if s.scenery[viewer.Language] == nil {
		var packets []protocol.Packet
		for _, prop := range s.props {
			packets = prop.appendAppearance(packets, viewer.Language)
		}
		s.scenery[viewer.Language] = protocol.NewShared(packets...)
	}
	viewer.SendShared(s.scenery[viewer.Language])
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
	for prop.id = player.FirstProp; s.find(prop.id) != nil; {
		prop.id++
	}
	s.props, s.scenery = append(s.props, prop), nil
	for _, viewer := range s.viewers {
		for _, packet := range prop.appendAppearance(nil, viewer.Language) {
			viewer.Send(packet)
		}
	}
	return prop
}

// Remove takes a prop away. Nil, or one already gone, is harmless.
func (s *Props) Remove(prop *Prop) {
	if i := slices.Index(s.props, prop); i >= 0 {
		s.props, s.scenery = slices.Delete(s.props, i, i+1), nil
		for _, viewer := range s.viewers {
			hide(viewer, []*Prop{prop})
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
	prop.at, s.scenery = to, nil
	turned := from.Yaw != to.Yaw
	s.Send(protocol.MoveEntity{Entity: prop.id, From: player.Position(from), To: player.Position(to), Yaw: to.Yaw, Turned: turned, Ticks: 3})
	if turned && prop.words == nil {
		s.Send(protocol.RotateHead{Entity: prop.id, Yaw: to.Yaw})
	}
}

// Swing swings a human's arm.
func (s *Props) Swing(prop *Prop) { s.Send(protocol.SwingArm{Entity: prop.id}) }

// Crouch bends or straightens a human.
func (s *Props) Crouch(prop *Prop, crouching bool) {
	s.Send(protocol.Metadata{Entity: prop.id, Fields: crouch(crouching)})
}

// Rewrite shows a sign's words again, after what they depend on has changed.
func (s *Props) Rewrite(prop *Prop) {
	s.scenery = nil
	for _, viewer := range s.viewers {
		viewer.Send(prop.writing(viewer.Language))
	}
}

// Send gives every viewer a packet.
func (s *Props) Send(packet protocol.Packet) {
	for _, viewer := range s.viewers {
		viewer.Send(packet)
	}
}

// Handle runs the click of a prop that an event names.
func (s *Props) Handle(clicker *player.Player, event protocol.Event) {
	if event.Kind != protocol.KindAttack && event.Kind != protocol.KindInteract {
		return
	}
	if prop := s.find(event.Entity); prop != nil && prop.Click != nil {
		clicker.Hotbar.Spend(event.At)
		prop.Click(clicker)
	}
}
