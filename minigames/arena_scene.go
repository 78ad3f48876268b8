package minigames

// ArenaScene is what one plot holds at one moment, over its scenery. A *Thing from its methods is valid until the next
// is added. Things are keyed by name and index, and no name may start with "~".
//
// Bedrock players are shown no displays, so what a player needs must not be one.
type ArenaScene struct {
	Things []Thing
	// Status is a few words at the top of the screen, such as the round.
	Status Label
	// Prompt says what to do now. It replaces the hint above the hotbar, and a Meter replaces both.
	Prompt Label
	Meter  Meter
	// Click is what a click stands for when it is on nothing usable, and Jump what a jump stands for. Nil is nothing.
	Click, Jump *Input
	// Stand is where a figure that plays the game belongs now, and Look what it looks at between its inputs. It walks
	// in straight lines. They start as the arena's Start and Focus.
	Stand, Look Vec

	cues []Cue
}

// Meter is a needle on a scale from 0 to 1, of which From to To is green. One with no To is not shown.
type Meter struct{ Needle, From, To float64 }

func (s *ArenaScene) add(name string, index int, kind ThingKind, what string, at, size Vec) *Thing {
	s.Things = append(s.Things, Thing{})
	thing := &s.Things[len(s.Things)-1]
	thing.Key, thing.Kind, thing.Name, thing.At, thing.Size, thing.ToSize = Key{name, index}, kind, what, at, size, size
	return thing
}

func (s *ArenaScene) addBox(name string, index int, kind ThingKind, what string, from, to Cell) *Thing {
	at := Vec{float64(min(from.X, to.X)), float64(min(from.Y, to.Y)), float64(min(from.Z, to.Z))}
	end := Vec{float64(max(from.X, to.X) + 1), float64(max(from.Y, to.Y) + 1), float64(max(from.Z, to.Z) + 1)}
	return s.add(name, index, kind, what, at, end.Plus(-at.X, -at.Y, -at.Z))
}

// Block adds a block, written as for [Builder]. It covers the scenery, and earlier things, for as long as it is listed.
func (s *ArenaScene) Block(name string, index int, at Cell, block string) *Thing {
	return s.Blocks(name, index, at, at, block)
}

// Blocks is Block for the box between two corners.
func (s *ArenaScene) Blocks(name string, index int, from, to Cell, block string) *Thing {
	return s.addBox(name, index, BlockThing, block, from, to)
}

// Mob adds a silent creature of a living entity type, such as "wolf", or "player" for a figure.
func (s *ArenaScene) Mob(name string, index int, at Vec, kind string) *Thing {
	return s.add(name, index, MobThing, kind, at, Vec{0.6, 1.8, 0.6})
}

// Item adds a dropped item that floats where it is put. If it is usable, its Size is the box to click.
func (s *ArenaScene) Item(name string, index int, at Vec, item string) *Thing {
	return s.add(name, index, ItemThing, item, at, Vec{0.8, 0.8, 0.8})
}

// Label adds words that face their reader. At scale 1 a line is a quarter of a block high.
func (s *ArenaScene) Label(name string, index int, at Vec, scale float64, color Color, label Label) *Thing {
	thing := s.add(name, index, LabelThing, "", at, Vec{scale, scale, scale})
	thing.Label, thing.Color = label, color
	return thing
}

// Hitbox adds an invisible box, as deep as it is wide, whose click stands for an input.
func (s *ArenaScene) Hitbox(name string, index int, at Vec, width, height float64, in Input) *Thing {
	return s.add(name, index, HitboxThing, "", at, Vec{width, height, width}).Uses(in)
}

// Bobber adds a float on a line from the player's hand. Put it just above water; it cannot be moved.
func (s *ArenaScene) Bobber(name string, index int, at Vec) *Thing {
	return s.add(name, index, BobberThing, "", at, Vec{})
}

// Zone adds an invisible box of blocks, at any height. Moving inside it stands for an input, again and again until the
// scene stops listing it.
func (s *ArenaScene) Zone(name string, index int, from, to Cell, in Input) *Thing {
	return s.addBox(name, index, ZoneThing, "", from, to).Uses(in)
}

// Map paints a patch of the plot on the player's map, over earlier patches, in the nearest colour that maps have.
// The map is scaled to hold all the patches, and has an arrow for the player.
func (s *ArenaScene) Map(name string, index int, from, to Cell, color Color) *Thing {
	thing := s.addBox(name, index, MapThing, "", from, to)
	thing.Color = color
	return thing
}

// BlockDisplay adds the look of a block, fully lit, stretched to any size. It glides exactly on time.
func (s *ArenaScene) BlockDisplay(name string, index int, centre, size Vec, block string) *Thing {
	return s.add(name, index, BlockDisplayThing, block, centre, size)
}

// ItemDisplay adds an item as an inventory shows it, this many blocks high, facing south. It glides exactly on time.
func (s *ArenaScene) ItemDisplay(name string, index int, centre Vec, size float64, item string) *Thing {
	return s.add(name, index, ItemDisplayThing, item, centre, Vec{size, size, size})
}

// Particles bursts particles of a kind that takes no data, such as "heart", spread about this far.
//
// It and the next three are effects, which happen once, when their key is first listed. List one for at least
// [Breather] after its cause, so that a distant player is shown it too.
func (s *ArenaScene) Particles(name string, index int, at Vec, spread float64, count int, particle string) *Thing {
	thing := s.add(name, index, ParticlesThing, particle, at, Vec{spread, spread, spread})
	thing.Count = count
	return thing
}

// Shatter makes the chips and the sound of a block breaking. It removes nothing.
func (s *ArenaScene) Shatter(name string, index int, at Cell, block string) *Thing {
	return s.addBox(name, index, ShatterThing, block, at, at)
}

// RingBell swings the bell that is at a place, silently.
func (s *ArenaScene) RingBell(name string, index int, at Cell) *Thing {
	return s.addBox(name, index, RingBellThing, "", at, at)
}

// Animate has the mob with a key do something, or with the zero key the player.
func (s *ArenaScene) Animate(name string, index int, mob Key, animation Animation) *Thing {
	thing := s.add(name, index, AnimationThing, "", Vec{}, Vec{})
	thing.Of, thing.Animation = mob, animation
	return thing
}

// Cue asks for a sound, as [Scene.Cue] does.
func (s *ArenaScene) Cue(at Millis, sound Sound) { s.cues = append(s.cues, Cue{at, sound}) }
