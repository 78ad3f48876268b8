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
	// holdTicks is how long a new model stands before it glides. A client that gets both states in one of its ticks
	// draws it at the glide's end, and with jitter one tick apart is not enough.
	holdTicks = 2
)

// gliding takes a thing's Until.
func (d *display) gliding(until minigames.Millis) bool { return until != 0 && until > d.now }

// glided is the share of the rest of its glide that a thing will have made, a while after now.
func (d *display) glided(thing *minigames.Thing, by minigames.Millis) float64 {
	if !d.gliding(thing.Until) {
		return 0
	}
	return min(float64(by)/float64(thing.Until-d.now), 1)
}

// ahead is where a thing will be, a while after now.
func (d *display) ahead(thing *minigames.Thing, by minigames.Millis) protocol.Vec3 {
	return inWorld(d.origin, thing.At.Toward(thing.To, d.glided(thing, by)))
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

// addEntity shows an entity where the thing was first listed.
func (d *display) addEntity(s *shownThing, key minigames.Key, kind string, owner int32, fields ...protocol.Field) {
	s.entity = d.instance.ids.Take()
	glows := key.Name == ghostMark
	if kind == "player" {
		skin, isBody := d.skinOf(key)
		if !isBody {
			skin = Skin{UUID: entity.HumanUUID(fmt.Sprint(key))}
		}
		s.human = skin.uuidFor(s.entity)
		info := protocol.PlayerInfo{UUID: s.human, Name: entity.Nameless, Properties: skin.Properties}
		d.viewer.Send(protocol.AddPlayers{Players: []protocol.PlayerInfo{info}})
		glows = skin.glows
	}
	if glows {
		fields = append(fields, protocol.Flags(protocol.Glowing))
	}
	d.instance.adding = protocol.AddEntity{
		Entity: s.entity, UUID: s.human, Type: kind, At: s.at, Yaw: s.yaw, Pitch: s.pitch, Owner: owner,
	}
	if d.viewer.Send(&d.instance.adding); len(fields) > 0 {
		d.set(s.entity, fields...)
	}
	d.noteKey(s.entity, key)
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
	switch s.kind {
	case minigames.MobThing:
		if thing.Name == "player" {
			d.addEntity(s, thing.Key, thing.Name, 0, protocol.SkinParts(allSkinParts))
		} else {
			d.addEntity(s, thing.Key, thing.Name, 0, protocol.Silent(true), protocol.NoGravity(true))
		}
		d.updateMob(s, thing)
	case minigames.BobberThing:
		d.updateBobber(s, thing)
	case minigames.ItemThing:
		d.viewer.Send(protocol.BundleDelimiter{})
		d.addEntity(s, thing.Key, "item", 0, protocol.NoGravity(true), protocol.DroppedItem(thing.Name))
		d.viewer.Send(protocol.BundleDelimiter{})
		d.updateItem(s, thing)
	case minigames.HitboxThing:
		d.updateHitbox(s, thing)
	case minigames.LabelThing:
		s.look = d.labelSum(thing, thing.Size.X)
		words, scale := d.labelFields(thing, thing.Size.X)
		d.addEntity(s, thing.Key, "text_display", 0, words, scale, lit, protocol.Billboard(protocol.PivotCenter),
			protocol.Background(labelBackground), protocol.LineWidth(neverWrap),
			protocol.TeleportDuration(distantTicks))
	case minigames.BlockDisplayThing:
		translation, scale := d.placeModel(s, thing)
		d.addEntity(s, thing.Key, "block_display", 0, translation, scale, lit, protocol.DisplayBlock(thing.Name))
	case minigames.ItemDisplayThing:
		translation, scale := d.placeModel(s, thing)
		d.addEntity(s, thing.Key, "item_display", 0, translation, scale, lit, protocol.DisplayItem(thing.Name, false),
			protocol.DisplayView(protocol.ViewGUI), protocol.LeftRotation(0, 1, 0, 0))
	}
}

// moveTo moves and turns an entity, unless it was moved fewer than so many ticks ago.
func (d *display) moveTo(s *shownThing, to protocol.Vec3, yaw, pitch float32, ticks int32) {
	turned := yaw != s.yaw || pitch != s.pitch
	changed, in := to != s.at || turned, d.instance
	if s.waiting = changed && in.ticks-s.moved < ticks; s.waiting || !changed {
		return
	}
	in.move = protocol.MoveEntity{
		Entity: s.entity, From: s.at, To: to, Yaw: yaw, Pitch: pitch, Turned: turned,
		OnGround: s.kind == minigames.MobThing, Ticks: ticks,
	}
	if d.viewer.Send(&in.move); yaw != s.yaw && s.kind == minigames.MobThing {
		in.head = protocol.RotateHead{Entity: s.entity, Yaw: yaw}
		d.viewer.Send(&in.head)
	}
	s.at, s.yaw, s.pitch, s.moved = to, yaw, pitch, d.instance.ticks
}

func (d *display) updateMob(s *shownThing, thing *minigames.Thing) {
	lead := minigames.Millis(d.viewer.Version().MobTrail(d.moveTicks())) * tickMillis
	d.moveTo(s, d.ahead(thing, lead), float32(thing.Yaw), float32(thing.Pitch), d.moveTicks())
	d.setStance(s, thing.Name, thing.Stance)
	if held := fingerprint.Sum(0).WithText(thing.Held, d.instance.seed); held != s.look {
		s.look = held
		d.viewer.Send(protocol.HoldItems{Entity: s.entity, MainHand: thing.Held})
	}
}

func (d *display) setStance(s *shownThing, kind string, stance minigames.Stance) {
	if s.stance == stance {
		return
	}
	s.stance = stance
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
		d.addEntity(s, thing.Key, kind, owner)
	}
	if (thing.Stance&^s.stance)&minigames.Biting != 0 {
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
	at, aim := inWorld(d.origin, thing.At), fingerprint.Sum(0).WithVec(&to)
	turned := s.look != aim || s.until != until
	if turned || at != s.at && (until == 0 || d.instance.ticks-s.moved >= itemTicks) {
		d.moveTo(s, at, s.yaw, s.pitch, 0)
		step := minigames.Vec(d.ahead(thing, tickMillis)).Plus(-at.X, -at.Y, -at.Z)
		velocity := protocol.Vec3(minigames.Vec{}.Toward(step, itemDrag))
		d.instance.velocity = protocol.SetVelocity{Entity: s.entity, Velocity: velocity}
		d.viewer.Send(&d.instance.velocity)
	}
	s.look, s.until, s.collected = aim, until, thing.Collected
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
		d.noteKey(s.hitbox, thing.Key)
		d.instance.adding = protocol.AddEntity{Entity: s.hitbox, Type: "interaction", At: at}
		d.viewer.Send(&d.instance.adding)
	} else if at != s.hitboxAt {
		d.instance.move = protocol.MoveEntity{Entity: s.hitbox, From: s.hitboxAt, To: at}
		d.viewer.Send(&d.instance.move)
	}
	size := [2]float32{float32(thing.Size.X), float32(thing.Size.Y)}
	if fresh || s.hitboxSize != size {
		d.set(s.hitbox, protocol.InteractionWidth(size[0]), protocol.InteractionHeight(size[1]))
	}
	s.hitboxAt, s.hitboxSize = at, size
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
	d.moveTo(s, d.ahead(thing, distantTicks*tickMillis), s.yaw, s.pitch, d.moveTicks())
	scale := d.scaleOf(thing)
	if label := d.labelSum(thing, scale); label != s.look {
		s.look = label
		words, size := d.labelFields(thing, scale)
		d.set(s.entity, words, size)
	}
}

// transform draws a display's model at a place and a size. The entity itself stays at its anchor.
func transform(thing *minigames.Thing, anchor, centre, size minigames.Vec) (translation, scale protocol.Field) {
	sin, cos := math.Sincos(thing.Yaw * math.Pi / 180)
	x, z := centre.X-anchor.X, centre.Z-anchor.Z
	offset := minigames.Vec{X: x*cos + z*sin, Y: centre.Y - anchor.Y, Z: z*cos - x*sin}
	if thing.Kind == minigames.BlockDisplayThing {
		offset = offset.Plus(-size.X/2, -size.Y/2, -size.Z/2)
	}
	return protocol.Translation(float32(offset.X), float32(offset.Y), float32(offset.Z)),
		protocol.Scale(float32(size.X), float32(size.Y), float32(size.Z))
}

func modelSum(centre, size minigames.Vec) fingerprint.Sum {
	return fingerprint.Sum(1).WithVec(&centre).WithVec(&size)
}

// placeModel puts a new block or item display where it will be after holdTicks.
func (d *display) placeModel(s *shownThing, thing *minigames.Thing) (translation, scale protocol.Field) {
	share := d.glided(thing, holdTicks*tickMillis)
	at, size := thing.At.Toward(thing.To, share), thing.Size.Toward(thing.ToSize, share)
	s.look = modelSum(at, size)
	return transform(thing, thing.At, at, size)
}

// updateModel starts a block or item display towards where it is to be.
func (d *display) updateModel(s *shownThing, thing *minigames.Thing) {
	to, size, until, ticks := thing.At, thing.Size, minigames.Millis(0), int32(1)
	if d.gliding(thing.Until) {
		if d.instance.ticks-s.moved < holdTicks {
			return
		}
		to, size, until = thing.To, thing.ToSize, thing.Until
		ticks = max(int32((until-d.now+tickMillis/2)/tickMillis), 1)
	}
	end := modelSum(to, size)
	if end == s.look && (until == s.until || until == 0 && !d.gliding(s.until)) {
		return
	}
	s.look, s.until = end, until
	translation, scale := transform(thing, onPlot(d.origin, s.at), to, size)
	d.set(s.entity, translation, scale, protocol.StartDelay(0), protocol.TransformDuration(ticks))
}

// removal gathers what is to be taken away, so that it takes few packets.
type removal struct {
	entities []int32
	players  []uuid.UUID
}

func (d *display) remove(s *shownThing, gone *removal) {
	if s.kind == minigames.BlockThing {
		d.crack(s, 0)
		d.instance.ids.Free(s.entity)
		return
	}
	if collector := d.livingEntity(minigames.Key{}); s.kind == minigames.ItemThing && s.collected && collector != 0 {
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
