package arena

import (
	"fmt"
	"math"
	"strings"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

const (
	tickMillis minigames.Millis = 50
	// distantTicks is the time between the moves of what is on another's plot.
	distantTicks = 3
	// itemTicks is the time between corrections of a sliding item, and itemDrag makes up for its slowing meanwhile.
	itemTicks, itemDrag = 4, 1.03
)

// gliding takes a thing's Until.
func (d *display) gliding(until minigames.Millis) bool { return until != 0 && until > d.now }

// ahead is where a thing will be, a while after now.
func (d *display) ahead(thing *minigames.Thing, by minigames.Millis) protocol.Vec3 {
	at := thing.At
	if d.gliding(thing.Until) {
		at = at.Toward(thing.To, min(float64(by)/float64(thing.Until-d.now), 1))
	}
	return inWorld(d.origin, at)
}

// moveTicks is the time between an entity's moves.
func (d *display) moveTicks() int32 {
	switch {
	case d.self != 0:
		return 1
	case d.ofStalls:
		return 2 * distantTicks
	}
	return distantTicks
}

// addEntity shows an entity where the thing is.
func (d *display) addEntity(s *shownThing, kind string, owner int32, fields ...protocol.Field) {
	s.entity, s.at = d.instance.ids.Take(), inWorld(d.origin, s.At)
	glows := s.Key.Name == ghostMark
	if kind == "player" {
		skin, isBody := d.skinOf(s.Key)
		if !isBody {
			skin = Skin{UUID: entity.HumanUUID(fmt.Sprint(s.Key))}
		}
		s.human = skin.uuidFor(s.entity)
		info := protocol.PlayerInfo{UUID: s.human, Name: entity.Nameless, Properties: skin.Properties}
		d.viewer.Send(protocol.AddPlayers{Players: []protocol.PlayerInfo{info}})
		glows = skin.glows
	}
	if glows {
		fields = append(fields, protocol.Flags(protocol.Glowing))
	}
	d.viewer.Send(protocol.AddEntity{
		Entity: s.entity, UUID: s.human, Type: kind, At: s.at, Yaw: float32(s.Yaw), Pitch: float32(s.Pitch),
		Owner: owner,
	})
	if len(fields) > 0 {
		d.set(s.entity, fields...)
	}
	d.noteKey(s.entity, s.Key)
}

// noteKey does nothing on a plot where the viewer cannot click.
func (d *display) noteKey(entity int32, key minigames.Key) {
	if d.keys != nil {
		d.keys[entity] = key
	}
}

func (d *display) set(entity int32, fields ...protocol.Field) {
	packet := &d.instance.metadata
	packet.Entity, packet.Fields = entity, append(packet.Fields[:0], fields...)
	d.viewer.Send(packet)
}

func (d *display) spawn(s *shownThing, thing *minigames.Thing) {
	const allSkinParts, labelBackground, neverWrap = 0x7f, 0x90101018, 400
	lit := protocol.Brightness(15, 15)
	switch s.Kind {
	case minigames.MobThing:
		if s.Name == "player" {
			d.addEntity(s, s.Name, 0, protocol.SkinParts(allSkinParts))
		} else {
			d.addEntity(s, s.Name, 0, protocol.Silent(true), protocol.NoGravity(true))
		}
		d.updateMob(s, thing)
	case minigames.BobberThing:
		d.updateBobber(s, thing)
	case minigames.ItemThing:
		d.viewer.Send(protocol.BundleDelimiter{})
		d.addEntity(s, "item", 0, protocol.NoGravity(true), protocol.DroppedItem(s.Name))
		d.viewer.Send(protocol.BundleDelimiter{})
		d.updateItem(s, thing)
	case minigames.HitboxThing:
		d.updateHitbox(s, thing)
	case minigames.LabelThing:
		s.label = d.labelSum(thing, thing.Size.X)
		words, scale := d.labelFields(thing, thing.Size.X)
		d.addEntity(s, "text_display", 0, words, scale, lit, protocol.Billboard(protocol.PivotCenter),
			protocol.Background(labelBackground), protocol.LineWidth(neverWrap),
			protocol.TeleportDuration(distantTicks))
	case minigames.BlockDisplayThing:
		// A client glides only from a transform that it has drawn, so that waits for the next tick.
		translation, scale := d.transform(s, s.At, s.At, s.Size)
		d.addEntity(s, "block_display", 0, translation, scale, lit, protocol.DisplayBlock(s.Name))
	case minigames.ItemDisplayThing:
		translation, scale := d.transform(s, s.At, s.At, s.Size)
		d.addEntity(s, "item_display", 0, translation, scale, lit, protocol.DisplayItem(s.Name, false),
			protocol.DisplayView(protocol.ViewGUI), protocol.LeftRotation(0, 1, 0, 0))
	}
}

// moveTo moves and turns an entity, unless it was moved fewer than so many ticks ago.
func (d *display) moveTo(s *shownThing, to protocol.Vec3, yaw, pitch float64, ticks int32) {
	turned := yaw != s.Yaw || pitch != s.Pitch
	changed, in := to != s.at || turned, d.instance
	if s.waiting = changed && in.ticks-s.moved < int(ticks); s.waiting || !changed {
		return
	}
	in.move = protocol.MoveEntity{
		Entity: s.entity, From: s.at, To: to, Yaw: float32(yaw), Pitch: float32(pitch), Turned: turned,
		OnGround: s.Kind == minigames.MobThing, Ticks: ticks,
	}
	if d.viewer.Send(&in.move); yaw != s.Yaw && s.Kind == minigames.MobThing {
		in.head = protocol.RotateHead{Entity: s.entity, Yaw: float32(yaw)}
		d.viewer.Send(&in.head)
	}
	s.at, s.Yaw, s.Pitch, s.moved = to, yaw, pitch, d.instance.ticks
}

func (d *display) updateMob(s *shownThing, thing *minigames.Thing) {
	lead := minigames.Millis(d.viewer.Version().MobTrail(d.moveTicks())) * tickMillis
	d.moveTo(s, d.ahead(thing, lead), thing.Yaw, thing.Pitch, d.moveTicks())
	d.setStance(s, s.Name, thing.Stance)
	if s.Held != thing.Held {
		s.Held = thing.Held
		d.viewer.Send(protocol.HoldItems{Entity: s.entity, MainHand: s.Held})
	}
}

func (d *display) setStance(s *shownThing, kind string, stance minigames.Stance) {
	if s.Stance == stance {
		return
	}
	s.Stance = stance
	has := func(flag minigames.Stance) bool { return stance&flag != 0 }
	d.viewer.Send(protocol.MobState{
		Entity: s.entity, Type: kind, Sitting: has(minigames.Sitting), Tame: has(minigames.Tame),
		Begging: has(minigames.Begging), Angry: has(minigames.Angry), ShakingHead: has(minigames.ShakingHead),
		Lying: has(minigames.Lying), Crouching: has(minigames.Crouching), Biting: has(minigames.Biting),
	})
}

// updateBobber waits for someone to hold the line, since a client discards a bobber that nobody does.
func (d *display) updateBobber(s *shownThing, thing *minigames.Thing) {
	const kind, tug = "fishing_bobber", -0.3
	if s.entity == 0 {
		owner := d.livingEntity(minigames.Key{})
		if owner == 0 {
			return
		}
		d.addEntity(s, kind, owner)
	}
	if (thing.Stance&^s.Stance)&minigames.Biting != 0 {
		d.viewer.Send(protocol.SetVelocity{Entity: s.entity, Velocity: protocol.Vec3{Y: tug}}) // for Bedrock
	}
	d.setStance(s, kind, thing.Stance)
}

// updateItem lets the client slide an item, since it does not smooth an item's moves.
func (d *display) updateItem(s *shownThing, thing *minigames.Thing) {
	to, until := thing.To, thing.Until
	if !d.gliding(until) {
		to, until = minigames.Vec{}, 0
	}
	at, turned := inWorld(d.origin, thing.At), s.To != to || s.Until != until
	if turned || at != s.at && (until == 0 || d.instance.ticks-s.moved >= itemTicks) {
		d.moveTo(s, at, s.Yaw, s.Pitch, 0)
		step := minigames.Vec(d.ahead(thing, tickMillis)).Plus(-at.X, -at.Y, -at.Z)
		velocity := protocol.Vec3(minigames.Vec{}.Toward(step, itemDrag))
		d.viewer.Send(protocol.SetVelocity{Entity: s.entity, Velocity: velocity})
	}
	s.To, s.Until, s.Collected = to, until, thing.Collected
	if thing.Usable {
		d.updateHitbox(s, thing)
	} else if s.hitbox != 0 {
		(&removal{entities: []int32{s.hitbox}}).send(d)
		s.hitbox = 0
	}
}

// updateHitbox keeps a box to click on a thing. Only the one who plays here needs it.
func (d *display) updateHitbox(s *shownThing, thing *minigames.Thing) {
	if d.self == 0 {
		return
	}
	at, fresh := inWorld(d.origin, thing.At), s.hitbox == 0
	if fresh {
		s.hitbox = d.instance.ids.Take()
		d.noteKey(s.hitbox, s.Key)
		d.viewer.Send(protocol.AddEntity{Entity: s.hitbox, Type: "interaction", At: at})
	} else if at != s.hitboxAt {
		d.viewer.Send(protocol.MoveEntity{Entity: s.hitbox, From: s.hitboxAt, To: at})
	}
	if fresh || s.Size != thing.Size {
		width, height := float32(thing.Size.X), float32(thing.Size.Y)
		d.set(s.hitbox, protocol.InteractionWidth(width), protocol.InteractionHeight(height))
	}
	s.hitboxAt, s.Size = at, thing.Size
}

func (d *display) labelSum(thing *minigames.Thing, scale float64) fingerprint.Sum {
	return fingerprint.Sum(thing.Color).WithFloat(scale).WithLabel(&thing.Label, d.instance.seed)
}

func (d *display) labelFields(thing *minigames.Thing, scale float64) (protocol.Field, protocol.Field) {
	words, size := d.viewer.Language.ArenaLabel(d.instance.arena.Game.ID, thing.Label), float32(scale)
	return protocol.DisplayText(colored(words, thing.Color)), protocol.Scale(size, size, size)
}

func colored(words string, color minigames.Color) text.Text {
	return text.Text{{Text: words, Color: fmt.Sprintf("#%06x", uint32(color))}}
}

// isOverhead reports whether a thing is the words over a head.
func isOverhead(thing *minigames.Thing) bool {
	return thing.Kind == minigames.LabelThing && strings.HasPrefix(thing.Key.Name, "~")
}

// scaleOf keeps the words over a head readable from afar. It goes in steps, so that they are seldom sent again.
func (d *display) scaleOf(label *minigames.Thing) float64 {
	const blocksPerStep, largest = 8, 5
	if !isOverhead(label) {
		return label.Size.X
	}
	away := distance(label.At, onPlot(d.origin, d.viewer.Body.At))
	return min(max(label.Size.X, math.Round(away/blocksPerStep)), largest)
}

func (d *display) updateLabel(s *shownThing, thing *minigames.Thing) {
	d.moveTo(s, d.ahead(thing, distantTicks*tickMillis), s.Yaw, s.Pitch, d.moveTicks())
	scale := d.scaleOf(thing)
	if label := d.labelSum(thing, scale); label != s.label {
		s.label = label
		words, size := d.labelFields(thing, scale)
		d.set(s.entity, words, size)
	}
}

// transform draws a display's model at a place and a size. The entity itself stays at its anchor.
func (d *display) transform(s *shownThing, anchor, centre, size minigames.Vec) (translation, scale protocol.Field) {
	sin, cos := math.Sincos(s.Yaw * math.Pi / 180)
	x, z := centre.X-anchor.X, centre.Z-anchor.Z
	offset := minigames.Vec{X: x*cos + z*sin, Y: centre.Y - anchor.Y, Z: z*cos - x*sin}
	if s.Kind == minigames.BlockDisplayThing {
		offset = offset.Plus(-size.X/2, -size.Y/2, -size.Z/2)
	}
	return protocol.Translation(float32(offset.X), float32(offset.Y), float32(offset.Z)),
		protocol.Scale(float32(size.X), float32(size.Y), float32(size.Z))
}

// updateModel starts a block or item display towards where it is to be. The shown At and Size are where it will stop.
func (d *display) updateModel(s *shownThing, thing *minigames.Thing) {
	to, size, until, ticks := thing.At, thing.Size, minigames.Millis(0), int32(1)
	if d.gliding(thing.Until) {
		to, size, until = thing.To, thing.ToSize, thing.Until
		ticks = max(int32((until-d.now+tickMillis/2)/tickMillis), 1)
	}
	if to == s.At && size == s.Size && (until == s.Until || until == 0 && !d.gliding(s.Until)) {
		return
	}
	s.At, s.Size, s.Until = to, size, until
	translation, scale := d.transform(s, onPlot(d.origin, s.at), to, size)
	d.set(s.entity, translation, scale, protocol.StartDelay(0), protocol.TransformDuration(ticks))
}

// removal gathers what is to be taken away, so that it takes few packets.
type removal struct {
	entities []int32
	players  []uuid.UUID
}

func (d *display) remove(s *shownThing, gone *removal) {
	if s.Kind == minigames.BlockThing {
		d.crack(s, 0)
		d.instance.ids.Free(s.entity)
		return
	}
	if collector := d.livingEntity(minigames.Key{}); s.Kind == minigames.ItemThing && s.Collected && collector != 0 {
		d.viewer.Send(protocol.CollectItem{Item: s.entity, Collector: collector})
	}
	for _, id := range [...]int32{s.entity, s.hitbox} {
		if id != 0 {
			gone.entities = append(gone.entities, id)
		}
	}
	if s.human != uuid.Nil {
		gone.players = append(gone.players, s.human)
	}
}

func (r *removal) send(d *display) {
	if len(r.entities) > 0 {
		d.viewer.Send(protocol.RemoveEntities{Entities: r.entities})
		d.instance.ids.Free(r.entities...)
	}
	if len(r.players) > 0 {
		d.viewer.Send(protocol.RemovePlayers{UUIDs: r.players})
	}
}
