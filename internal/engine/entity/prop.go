package entity

import (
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
	// glow is a colour, or empty.
	glow string
	// name is on a creature's name tag.
	name     string
	attached []attachment
}

// Creature is a silent mob.
func Creature(kind string, at world.Spot) *Prop {
	return &Prop{kind: kind, at: at, fields: []protocol.Field{protocol.Silent(true), protocol.NoGravity(true)}}
}

// Named gives a creature a name tag, unless the name is empty.
func (p *Prop) Named(name string) *Prop {
	if p.name = name; name != "" {
		p.fields = append(p.fields, protocol.CustomName(text.Plain(name)), protocol.CustomNameVisible(true))
	}
	return p
}

// HumanUUID is the UUID for a key, which picks one of the game's default skins.
func HumanUUID(key string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(key)) }

// Human is a figure with the skin of a key's HumanUUID. Keys in a room must differ.
func Human(name, key string, at world.Spot) *Prop {
	info := protocol.PlayerInfo{UUID: HumanUUID(key), Name: name}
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
	size, drop := float32(pixel/fontPixel), float32(pixel*float64(len(lines)*text.LineHeight)/2)
	return []protocol.Field{protocol.Scale(size, size, size), protocol.Translation(0, -drop, 0)}
}

// Item is a floating item, centred on a spot, that turns to whoever looks.
func Item(item string, at world.Spot, size float32) *Prop {
	return &Prop{kind: "item_display", at: at, fields: []protocol.Field{
		protocol.DisplayItem(item, false), protocol.DisplayView(protocol.ViewGUI), protocol.LeftRotation(0, 1, 0, 0),
		protocol.Billboard(protocol.PivotVertical), protocol.Scale(size, size, size), protocol.Brightness(15, 15),
	}}
}

// ClickBox is an invisible box standing on a spot.
func ClickBox(at world.Spot, width, height float32, click func(*player.Player)) *Prop {
	return &Prop{kind: "interaction", at: at, Click: click, fields: []protocol.Field{
		protocol.InteractionWidth(width), protocol.InteractionHeight(height),
	}}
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
	if p.glow != "" {
		packets = append(packets, p.glowPackets()...)
	}
	if p.words != nil {
		packets = append(packets, p.textPacket(language))
	}
	return packets
}

func (p *Prop) textPacket(language *lang.Language) protocol.Packet {
	words := p.words(language)
	fields := []protocol.Field{protocol.DisplayText(words)}
	if width, height := p.frame[0], p.frame[1]; width > 0 {
		fields = append(fields, fit(words, width, height)...)
	}
	return protocol.Metadata{Entity: p.id, Fields: fields}
}
