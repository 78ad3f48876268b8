package show

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

const (
	partnerAside, greetingDistance = 1.2, 3
	// A move lasts danceTicks, with a step every danceStep.
	danceTicks, danceStep = 40, 4
	badgeHeight           = 2.45
)

// actor is a contestant's props. A person's own body is not among them.
type actor struct {
	id                   string
	mark                 int
	partner, body, badge *entity.Prop
	standing             world.Spot
}

// Cast is the contestants' partners and the bots' bodies.
type Cast struct {
	props   *entity.Props
	theatre *world.Hall
	roster  contest.Roster
	actors  []*actor

	// gathering is set until the show begins. Partners then stand where their people can see them.
	gathering bool
	marquee   *entity.Prop

	lit      *actor
	caption  *entity.Prop
	particle string
	dancing  int
}

// NewCast is an empty stage.
func NewCast(props *entity.Props, theatre *world.Hall, roster contest.Roster) *Cast {
	return &Cast{props: props, theatre: theatre, roster: roster, gathering: true}
}

func (c *Cast) find(id string) *actor {
	if i := slices.IndexFunc(c.actors, func(a *actor) bool { return a.id == id }); i >= 0 {
		return c.actors[i]
	}
	return nil
}

// Enter gives an entrant the first free mark on the stage. Entering twice is harmless.
func (c *Cast) Enter(entrant contest.Entrant) {
	if c.find(entrant.ID) != nil {
		return
	}
	a := &actor{id: entrant.ID}
	for slices.ContainsFunc(c.actors, func(other *actor) bool { return other.mark == a.mark }) {
		a.mark++
	}
	a.standing = c.theatre.Contestants[a.mark]
	species, _ := c.roster.Partner(entrant.Partner)
	partnerAt := a.standing.Moved(0, partnerAside, 0)
	if c.gathering && !entrant.IsBot() {
		partnerAt = partnerAt.Moved(greetingDistance, 0, 0).Facing(a.standing)
	}
	a.partner = c.props.Add(entity.Creature(species.Entity, partnerAt))
	if entrant.IsBot() {
		a.body = c.props.Add(entity.Human(entrant.Name, "bot"+entrant.ID+entrant.Name, a.standing))
		a.badge = c.props.Add(entity.Sign(a.standing.Moved(0, 0, badgeHeight), 0.8, func(l *lang.Language) text.Text {
			return l.Say("contest.bot-badge", lang.Nested("difficulty", "difficulty."+string(entrant.Bot), string(entrant.Bot)))
		}))
	}
	c.actors = append(c.actors, a)
}

// Exit takes a contestant's props away, and frees their mark.
func (c *Cast) Exit(id string) {
	a := c.find(id)
	if a == nil {
		return
	}
	if c.lit == a {
		c.Dim()
	}
	for _, prop := range []*entity.Prop{a.partner, a.body, a.badge} {
		c.props.Remove(prop)
	}
	c.actors = slices.DeleteFunc(c.actors, func(other *actor) bool { return other == a })
}

// Spot is where a contestant should be standing.
func (c *Cast) Spot(id string) world.Spot {
	if a := c.find(id); a != nil {
		return a.standing
	}
	return c.theatre.Spawn
}

// Spotlight brings a contestant's partner forward, under a caption, to dance in a shower of particles.
// With no particle it only stands there.
func (c *Cast) Spotlight(id, particle string, caption entity.Words) {
	c.Dim()
	if c.lit = c.find(id); c.lit == nil {
		return
	}
	c.props.Move(c.lit.partner, c.theatre.Stage)
	c.caption = c.props.Add(entity.Sign(c.theatre.Stage.Moved(0, 0, 2.1), 1.3, caption))
	c.headline(caption)
	if c.lit.body != nil {
		c.props.Swing(c.lit.body)
	}
	if c.particle = particle; particle != "" {
		c.dancing = danceTicks + danceStep
	}
}

// Dim sends the partner in the spotlight back.
func (c *Cast) Dim() {
	if c.lit != nil {
		c.props.Remove(c.caption)
		c.place(c.lit, c.lit.standing)
		c.lit, c.dancing = nil, 0
	}
}

func (c *Cast) place(a *actor, at world.Spot) {
	a.standing = at
	c.props.Move(a.partner, at.Moved(0, partnerAside, 0))
	if a.body != nil {
		c.props.Move(a.body, at)
		c.props.Move(a.badge, at.Moved(0, 0, badgeHeight))
	}
}

// Jam shows a contestant's partner being put off.
func (c *Cast) Jam(id string) {
	if a := c.find(id); a != nil {
		c.shower("angry_villager", a.partner.At(), 6)
	}
}

// Podium puts the first three on the steps.
func (c *Cast) Podium(standings []contest.Standing) {
	c.Dim()
	for i, standing := range standings[:min(len(standings), len(c.theatre.Podium))] {
		if a := c.find(standing.ID); a != nil {
			c.place(a, c.theatre.Podium[i])
		}
	}
	c.shower("totem_of_undying", c.theatre.Podium[0], 120)
	c.shower("firework", c.theatre.Podium[0].Moved(0, 0, 2), 60)
}

// Tick dances the partner in the spotlight: a hop and a turn at each step, ending to face the audience.
func (c *Cast) Tick() {
	if c.dancing == 0 {
		return
	}
	if c.dancing--; c.dancing%danceStep != 0 {
		return
	}
	step := c.dancing / danceStep
	to := c.theatre.Stage.Moved(0, 0, 0.6*float64(step%2))
	to.Yaw += float32(step) * 72
	c.props.Move(c.lit.partner, to)
	c.shower(c.particle, to, 10)
}

func (c *Cast) shower(particle string, at world.Spot, count int32) {
	c.props.Send(protocol.Particles{Name: particle, At: player.Position(at.Moved(0, 0, 1)), Spread: protocol.Vec3{X: 0.9, Y: 0.6, Z: 0.9}, Speed: 0.08, Count: count})
}
