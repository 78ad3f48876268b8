package show

import (
	"math"
	"strconv"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// Lengths in ticks.
	jumpTicks, gaspTicks, cheerSpread = 5, 24, 14
	jumpHeight                        = 0.7
	// waveWidth is the part of the audience that is up at once in a wave.
	waveWidth = 0.12
)

type fan struct {
	prop *entity.Prop
	seat world.Spot
	// The ticks at which the fan next jumps, lands and straightens; 0 for never.
	jumps, lands, straightens int
}

// Audience is the figures in the seats.
type Audience struct {
	props  *entity.Props
	seats  []world.Spot
	fans   []fan
	chance *minigames.Rand
	tick   int
}

// NewAudience has no figures until Seat.
func NewAudience(props *entity.Props, seats []world.Spot, seed uint32) *Audience {
	return &Audience{props: props, seats: seats, chance: minigames.NewRand(seed)}
}

// Seat brings the audience in.
func (a *Audience) Seat() {
	for i, seat := range a.seats {
		prop := a.props.Add(entity.Human(entity.Nameless, "fan"+strconv.Itoa(i), seat))
		a.fans = append(a.fans, fan{prop: prop, seat: seat})
	}
}

// Cheer brings a share of the audience, from 0 to 1, to its feet.
func (a *Audience) Cheer(share float64) {
	for i := range a.fans {
		if fan := &a.fans[i]; a.chance.Float() < share {
			fan.jumps = a.tick + a.chance.Between(1, cheerSpread)
			if i%3 == 0 {
				a.particles("happy_villager", fan)
			}
		}
	}
	a.playSound("entity.villager.celebrate", float32(0.4+share))
}

// Gasp makes the audience flinch.
func (a *Audience) Gasp() {
	for i := range a.fans {
		if fan := &a.fans[i]; fan.straightens == 0 && a.chance.Below(3) > 0 {
			fan.straightens = a.tick + gaspTicks + a.chance.Below(cheerSpread)
			a.props.Crouch(fan.prop, true)
			if i%5 == 0 {
				a.particles("angry_villager", fan)
			}
		}
	}
	a.playSound("entity.villager.no", 1)
}

// Wave raises the fans near a crest that runs from 0, at the left as seen from the stage, to 1.
func (a *Audience) Wave(crest float64) {
	for i := range a.fans {
		if fan := &a.fans[i]; math.Abs(float64(i)/float64(len(a.fans)-1)-crest) < waveWidth/2 {
			fan.jumps = a.tick + 1
		}
	}
}

// Tick moves the fans.
func (a *Audience) Tick() {
	a.tick++
	for i := range a.fans {
		fan := &a.fans[i]
		if fan.jumps == a.tick {
			if fan.lands < a.tick {
				a.props.Move(fan.prop, fan.seat.Moved(0, 0, jumpHeight))
				a.props.Swing(fan.prop)
			}
			fan.lands = a.tick + jumpTicks
		}
		if fan.lands == a.tick {
			a.props.Move(fan.prop, fan.seat)
		}
		if fan.straightens == a.tick {
			fan.straightens = 0
			a.props.Crouch(fan.prop, false)
		}
	}
}

func (a *Audience) particles(particle string, fan *fan) {
	a.props.Send(protocol.Particles{
		Name: particle, At: player.Position(fan.seat.Moved(0, 0, 2.2)), Spread: protocol.Vec3{X: 0.4, Y: 0.2, Z: 0.4},
		Count: 3,
	})
}

// playSound makes three of the fans heard across the hall: a volume above 1 only carries further.
func (a *Audience) playSound(sound string, volume float32) {
	for range min(3, len(a.fans)) {
		from := a.fans[a.chance.Below(len(a.fans))].seat
		a.props.Send(protocol.Sound{
			Name: sound, Category: protocol.CategoryNeutral, At: player.Position(from),
			Volume: 1 + volume, Pitch: 0.8 + float32(a.chance.Float())/2,
		})
	}
}
