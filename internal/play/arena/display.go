package arena

import (
	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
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
	shown  map[fingerprint.Sum]*shownThing
	// order lists the shown things, oldest first.
	order []*shownThing
	// entries are in the last list's order, so that the next list finds most of them where it looks first.
	entries []entry
	// keys names the entities that could be clicked. It outlasts them, since a distant player clicks what has gone.
	keys map[int32]minigames.Key
	now  minigames.Millis
}

// entry is enough to tell that a thing needs nothing sent.
type entry struct {
	// settled is the thing's fingerprint, or 0 while time alone could call for a packet.
	settled fingerprint.Sum
	shown   *shownThing
}

// shownThing is a thing as the client was last told of it. A server has tens of thousands, so it holds sums in place of
// what is only compared, and no pointer for the garbage collector to follow.
type shownThing struct {
	key fingerprint.Sum
	// form stands for what a client cannot be told to change.
	form fingerprint.Sum
	// look stands for a label's words, colour and size, what a mob holds, or where a model or an item will stop.
	look fingerprint.Sum
	// until is when a model or an item will stop.
	until minigames.Millis
	// at is where the client has the entity.
	at, hitboxAt protocol.Vec3
	// human is set for an entity that has a place in the player list.
	human      uuid.UUID
	yaw, pitch float32
	hitboxSize [2]float32
	// entity is 0 for an effect. A cracked block has an id too.
	entity, hitbox int32
	// listed is the last tick in which the thing was found to be still there, and moved in which its place was sent.
	listed, moved int32
	crack         int32
	stance        minigames.Stance
	kind          minigames.ThingKind
	collected     bool
	// waiting says that a move has been held back.
	waiting bool
}

func newDisplay(
	in *Instance, viewer *player.Player, origin minigames.Cell, skinOf func(minigames.Key) (Skin, bool),
) *display {
	return &display{instance: in, viewer: viewer, origin: origin, skinOf: skinOf}
}

// show takes the things at a scene time.
func (d *display) show(list []listed, now minigames.Millis, work *workspace) {
	d.now = now
	d.prefetchChanged(list)
	d.showBlocks(list, work)
	count, rearranged := 0, false
	for _, item := range list {
		if !item.keyed {
			continue
		}
		if count == len(d.entries) {
			d.entries = append(d.entries, entry{})
		}
		if e := &d.entries[count]; e.settled != item.sum {
			before := e.shown
			*e = d.showThing(item, before)
			rearranged = rearranged || e.shown != before
		}
		count++
	}
	if !rearranged && count == len(d.entries) {
		return
	}
	clear(d.entries[count:])
	d.entries = d.entries[:count]
	for _, e := range d.entries {
		e.shown.listed = d.instance.ticks
	}
	d.removeAllBut(func(shown *shownThing) bool { return shown.listed == d.instance.ticks })
}

// showThing adds or updates a thing. Shown is what last had its place in the list, or nil.
func (d *display) showThing(item listed, shown *shownThing) entry {
	thing := item.thing
	key, form := d.keySum(thing.Key), d.formOf(thing)
	if shown == nil || shown.key != key {
		shown = d.shown[key]
	}
	if shown == nil || shown.form != form {
		return entry{shown: d.add(thing, key, form)}
	}
	d.update(shown, thing)
	if shown.waiting || d.gliding(thing.Until) || thing.Kind == minigames.BobberThing || isOverhead(thing) {
		return entry{shown: shown}
	}
	return entry{item.sum, shown}
}

func (d *display) keySum(key minigames.Key) fingerprint.Sum {
	return fingerprint.Of(key.Name, d.instance.seed).With(uint64(key.Index))
}

// formOf stands for those parts of a thing whose change needs a new entity or effect.
func (d *display) formOf(thing *minigames.Thing) fingerprint.Sum {
	form := fingerprint.Sum(thing.Kind).WithText(thing.Name, d.instance.seed)
	switch thing.Kind {
	case minigames.BlockDisplayThing, minigames.ItemDisplayThing:
		return form.WithFloat(thing.Yaw)
	case minigames.AnimationThing:
		return form.With(uint64(thing.Count))
	case minigames.BlockThing:
		return form.WithVec(&thing.At)
	}
	return form
}

func (d *display) add(thing *minigames.Thing, key, form fingerprint.Sum) *shownThing {
	s := d.instance.scratch.newShown()
	*s = shownThing{
		key: key, form: form, kind: thing.Kind, at: inWorld(d.origin, thing.At), yaw: float32(thing.Yaw),
		pitch: float32(thing.Pitch), moved: d.instance.ticks,
	}
	if d.shown == nil {
		d.shown = map[fingerprint.Sum]*shownThing{}
	}
	d.shown[key], d.order = s, append(d.order, s)
	switch thing.Kind {
	case minigames.BlockThing:
		s.entity, s.at = d.instance.ids.Take(), inWorld(d.origin, cellOf(thing.At).Centre())
		d.crack(s, thing.Count)
	case minigames.ParticlesThing:
		const drift = 0.05
		d.instance.particles = protocol.Particles{
			Name: thing.Name, At: s.at, Spread: protocol.Vec3(thing.Size), Speed: drift, Count: int32(thing.Count),
		}
		d.viewer.Send(&d.instance.particles)
	case minigames.ShatterThing:
		d.viewer.Send(protocol.ShatterBlock{At: d.blockPos(cellOf(thing.At)), Block: thing.Name})
	case minigames.RingBellThing:
		d.viewer.Send(protocol.RingBell{At: d.blockPos(cellOf(thing.At))})
	case minigames.AnimationThing:
		d.animate(thing)
	default:
		d.spawn(s, thing)
	}
	return s
}

func (d *display) update(s *shownThing, thing *minigames.Thing) {
	switch s.kind {
	case minigames.BlockThing:
		if s.crack != int32(thing.Count) {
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
	s.crack = int32(stage)
	d.viewer.Send(protocol.CrackBlock{Breaker: s.entity, At: d.blockPos(cellOf(onPlot(d.origin, s.at))), Stage: stage})
}

// livingEntity is the id of the mob with a key or, with the zero key, of whoever plays here. It is 0 if there is none.
func (d *display) livingEntity(key minigames.Key) int32 {
	if key == (minigames.Key{}) {
		if key = bodyKey(0); d.self != 0 && d.instance.phase != demonstrating {
			return d.self
		}
	}
	if mob := d.shown[d.keySum(key)]; mob != nil && mob.kind == minigames.MobThing {
		return mob.entity
	}
	return 0
}

func (d *display) animate(thing *minigames.Thing) {
	switch entity := d.livingEntity(thing.Of); {
	case entity == 0:
	case thing.Animation == minigames.Hurt:
		d.viewer.Send(protocol.Hurt{Entity: entity})
	case entity == d.self: // A client answers a swing of its own arm with a swing, which would count as a click.
	case thing.Animation == minigames.Swing:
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
		if d.shown[s.key] == s {
			delete(d.shown, s.key)
		}
		d.remove(s, &gone)
		d.instance.scratch.removed.Put(s)
	}
	clear(d.order[len(kept):])
	d.order = kept
	gone.send(d)
}

// clear takes everything away, and puts the scenery back.
func (d *display) clear() {
	if len(d.blocks.boxes) > 0 {
		work := d.instance.scratch.borrow(0)
		d.showBlocks(nil, work)
		d.instance.scratch.giveBack(work)
	}
	for _, s := range d.order {
		s.collected = false
	}
	d.removeAllBut(func(*shownThing) bool { return false })
	d.blocks, d.shown, d.order, d.entries = blockLayer{}, nil, nil, nil
}
