package arena

import (
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// display shows one list of things to one player, and sends only what has changed.
type display struct {
	instance *Instance
	viewer   *player.Player
	origin   minigames.Cell
	// self is the viewer's entity if they are the one who plays here, and otherwise 0.
	self     int32
	skinOf   func(minigames.Key) (Skin, bool)
	ofStalls bool

	blocks blockLayer
	shown  map[minigames.Key]*shownThing
	// order lists the shown things, oldest first.
	order []*shownThing
	// keys names the entities that could be clicked. It outlasts them, since a distant player clicks what has gone.
	keys map[int32]minigames.Key
	now  minigames.Millis
}

// shownThing is a thing as the client was last told of it.
type shownThing struct {
	minigames.Thing
	// entity is 0 for an effect. A cracked block has an id too.
	entity, hitbox int32
	// at is where the client has the entity.
	at, hitboxAt protocol.Vec3
	info         protocol.PlayerInfo
	// listed is the last tick whose list held the thing, and moved the last in which its place was sent.
	listed, moved int
}

func newDisplay(
	in *Instance, viewer *player.Player, origin minigames.Cell, skinOf func(minigames.Key) (Skin, bool),
) *display {
	return &display{
		instance: in, viewer: viewer, origin: origin, skinOf: skinOf,
		shown: map[minigames.Key]*shownThing{}, keys: map[int32]minigames.Key{},
	}
}

// show takes the things at a scene time.
func (d *display) show(things []minigames.Thing, now minigames.Millis) {
	d.now = now
	d.showBlocks(things)
	for i := range things {
		thing := &things[i]
		if thing.Kind == minigames.ZoneThing || thing.Kind == minigames.MapThing ||
			thing.Kind == minigames.BlockThing && thing.Count == 0 {
			continue
		}
		shown := d.shown[thing.Key]
		if shown == nil || !shown.canBecome(thing) {
			shown = &shownThing{Thing: *thing, moved: d.instance.ticks}
			d.shown[thing.Key], d.order = shown, append(d.order, shown)
			d.add(shown)
		} else {
			d.update(shown, thing)
		}
		shown.listed = d.instance.ticks
	}
	d.removeAllBut(func(shown *shownThing) bool { return shown.listed == d.instance.ticks })
}

// canBecome reports whether the client can be told of the change, or needs a new entity or effect.
func (s *shownThing) canBecome(thing *minigames.Thing) bool {
	switch {
	case s.Kind != thing.Kind || s.Name != thing.Name:
		return false
	case s.Kind == minigames.BlockDisplayThing || s.Kind == minigames.ItemDisplayThing:
		return s.Yaw == thing.Yaw
	case s.Kind == minigames.AnimationThing:
		return s.Count == thing.Count
	case s.Kind == minigames.BlockThing:
		return s.At == thing.At
	}
	return true
}

func (d *display) add(s *shownThing) {
	at := inWorld(d.origin, s.At)
	switch s.Kind {
	case minigames.BlockThing:
		s.entity = d.instance.ids.Take()
		d.crack(s, s.Count)
	case minigames.ParticlesThing:
		const drift = 0.05
		spread := protocol.Vec3(s.Size)
		d.viewer.Send(protocol.Particles{Name: s.Name, At: at, Spread: spread, Speed: drift, Count: int32(s.Count)})
	case minigames.ShatterThing:
		d.viewer.Send(protocol.ShatterBlock{At: d.blockPos(cellOf(s.At)), Block: s.Name})
	case minigames.RingBellThing:
		d.viewer.Send(protocol.RingBell{At: d.blockPos(cellOf(s.At))})
	case minigames.AnimationThing:
		d.animate(s)
	default:
		d.spawn(s)
	}
}

func (d *display) update(s *shownThing, thing *minigames.Thing) {
	switch s.Kind {
	case minigames.BlockThing:
		if s.Count != thing.Count {
			d.crack(s, thing.Count)
		}
	case minigames.MobThing:
		d.updateMob(s, thing)
	case minigames.BobberThing:
		d.updateBobber(s, thing)
	case minigames.ItemThing:
		d.updateItem(s, thing)
	case minigames.HitboxThing:
		d.updateHitbox(s, thing)
	case minigames.LabelThing:
		d.updateLabel(s, thing)
	case minigames.BlockDisplayThing, minigames.ItemDisplayThing:
		d.updateModel(s, thing)
	}
}

func (d *display) crack(s *shownThing, stage int) {
	s.Count = stage
	d.viewer.Send(protocol.CrackBlock{Breaker: s.entity, At: d.blockPos(cellOf(s.At)), Stage: stage})
}

// livingEntity is the id of the mob with a key or, with the zero key, of whoever plays here. It is 0 if there is none.
func (d *display) livingEntity(key minigames.Key) int32 {
	if key == (minigames.Key{}) {
		if key = bodyKey(0); d.self != 0 && d.instance.phase != demonstrating {
			return d.self
		}
	}
	if mob := d.shown[key]; mob != nil && mob.Kind == minigames.MobThing {
		return mob.entity
	}
	return 0
}

func (d *display) animate(s *shownThing) {
	switch entity := d.livingEntity(s.Of); {
	case entity == 0:
	case s.Animation == minigames.Hurt:
		d.viewer.Send(protocol.Hurt{Entity: entity})
	case entity == d.self: // A client answers a swing of its own arm with a swing, which would count as a click.
	case s.Animation == minigames.Swing:
		d.viewer.Send(protocol.SwingArm{Entity: entity})
	default:
		d.viewer.Send(protocol.Die{Entity: entity})
	}
}

func (d *display) removeAllBut(keep func(*shownThing) bool) {
	var gone removal
	kept := d.order[:0]
	for _, s := range d.order {
		if keep(s) {
			kept = append(kept, s)
			continue
		}
		if d.shown[s.Key] == s {
			delete(d.shown, s.Key)
		}
		d.remove(s, &gone)
	}
	clear(d.order[len(kept):])
	d.order = kept
	gone.send(d)
}

// clear takes everything away, and puts the scenery back.
func (d *display) clear() {
	d.showBlocks(nil)
	for _, s := range d.order {
		s.Collected = false
	}
	d.removeAllBut(func(*shownThing) bool { return false })
}
