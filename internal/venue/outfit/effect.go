package outfit

import (
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// The lengths of the effects, in ticks.
const entranceTicks, victoryTicks = 30, 80

// Effect is an entrance or a victory that is being shown. The zero value has ended.
type Effect struct {
	kind         string
	particle     string
	tick, length int
}

// Start begins the outfit's Entrance or Victory, if it has one.
func (o Outfit) Start(kind string) Effect {
	item, ok := o[kind]
	switch {
	case !ok:
		return Effect{}
	case kind == Victory:
		return Effect{kind: kind, particle: item.Look, length: victoryTicks}
	}
	return Effect{kind: kind, particle: item.Look, length: entranceTicks}
}

// Tick shows the next step around a spot. An entrance is two rising spirals, and a victory adds a shower to wider ones.
func (e *Effect) Tick(props *entity.Props, around world.Spot) {
	const degreesPerTick, height = 24, 2.2
	if e.tick >= e.length {
		return
	}
	e.tick++
	show := func(at world.Spot, spread float64, count int32) {
		props.Send(protocol.Particles{
			Name: e.particle, At: player.Position(at), Spread: protocol.Vec3{X: spread, Y: spread / 3, Z: spread},
			Count: count,
		})
	}
	radius := 0.8
	if e.kind == Victory {
		radius = 1.4
		show(around.Moved(0, 0, 3), 1.2, 2)
	}
	around.Yaw = float32(e.tick * degreesPerTick)
	up := height * float64(e.tick%entranceTicks) / entranceTicks
	show(around.Moved(radius, 0, up), 0.05, 1)
	show(around.Moved(-radius, 0, up), 0.05, 1)
}
