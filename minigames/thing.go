package minigames

// ThingKind is what a thing is.
type ThingKind uint8

// The kinds of thing. The method of [ArenaScene] that adds each says what it is.
const (
	BlockThing ThingKind = iota
	MobThing
	ItemThing
	LabelThing
	HitboxThing
	BobberThing
	ZoneThing
	MapThing
	BlockDisplayThing
	ItemDisplayThing
	ParticlesThing
	ShatterThing
	RingBellThing
	AnimationThing
)

// Stance is a set of ways for a mob to stand. A mob ignores those that its kind lacks.
type Stance uint16

// The stances.
const (
	// Sitting, Begging, Angry and Tame are for a wolf. A tame one has a collar, and never looks angry.
	Sitting Stance = 1 << iota
	Begging
	Angry
	Tame
	// ShakingHead is for a villager, and lasts two seconds.
	ShakingHead
	// Lying is for a villager or a player, whose head is then to the west of their feet if their yaw is 0.
	Lying
	// Crouching is for a player.
	Crouching
	// Biting pulls a bobber under. Bedrock does not show it.
	Biting
)

// Animation is something that a mob does once.
type Animation uint8

// The animations. All are silent.
const (
	// Hurt flashes a mob red, or shakes the player's view.
	Hurt Animation = iota
	// Die topples a mob, over a second.
	Die
	// Swing swings the main arm. A player is not shown their own.
	Swing
)

// Thing is one thing in an arena. It keeps its Key from scene to scene, and costs nothing while it does not change.
type Thing struct {
	Key  Key
	Kind ThingKind
	// Name is a block, an entity type, an item or a particle, by the kind.
	Name string
	// At is the lowest corner of a block, a zone or a map's patch, the centre of a display or of particles, and
	// otherwise the middle of the thing's base.
	At, Size Vec
	// If Until is set and later than now, the thing moves steadily to reach To, and a display ToSize, at that time.
	To, ToSize Vec
	Until      Millis
	// Yaw is 0 to face south, towards the player's start, and 90 to face west. Pitch is 90 to look down.
	Yaw, Pitch float64
	Label      Label
	Color      Color
	Stance     Stance
	// Held is the item in a mob's hand.
	Held string
	// Count is a block's crack, from 0 for none to 10, or the number of particles.
	Count int
	// Animation is done by the mob with the key Of, or with no key by the player.
	Animation Animation
	Of        Key

	// Input is what using the thing does, if it is Usable.
	Input                            Input
	Usable, Wall, Private, Collected bool
}

// Uses makes a click on a block, a mob, an item or a hitbox stand for an input, whose time is ignored. A click is
// looked up in the scene as it was when the player saw it.
func (t *Thing) Uses(in Input) *Thing { t.Input, t.Usable = in, true; t.Input.At = 0; return t }

// Glide sets the thing moving, so that the client animates it. For an item or a display, keep to and until the same
// from scene to scene, and follow a curve as straight pieces of 100 ms or more. A mob's or a label's may be renewed in
// every scene, to where it will be in 150 ms. A thing that jumps to another place needs another key.
func (t *Thing) Glide(to Vec, until Millis) *Thing { t.To, t.Until = to, until; return t }

// Grow makes a gliding display end at another size.
func (t *Thing) Grow(to Vec) *Thing { t.ToSize = to; return t }

// Facing turns a mob or a display.
func (t *Thing) Facing(yaw float64) *Thing { t.Yaw = yaw; return t }

// In gives a mob or a bobber its stance.
func (t *Thing) In(stance Stance) *Thing { t.Stance = stance; return t }

// Holding puts an item in a mob's hand.
func (t *Thing) Holding(item string) *Thing { t.Held = item; return t }

// Cracked draws cracks on a single block, from 1 to 10.
func (t *Thing) Cracked(stage int) *Thing { t.Count = stage; return t }

// AsWall has the server put back a player who passes through the blocks, or over them at any height.
func (t *Thing) AsWall() *Thing { t.Wall = true; return t }

// AsPrivate hides the thing from rivals who are still playing the same seed. Use it on all that tells what comes
// later in the run. In a [Definition.Secret] game every thing is private.
func (t *Thing) AsPrivate() *Thing { t.Private = true; return t }

// AsCollected makes an item fly to the player when the scene stops listing it.
func (t *Thing) AsCollected() *Thing { t.Collected = true; return t }
