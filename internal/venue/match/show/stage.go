// Package show presents a contest: the stage and the audience, and the texts, the sidebar and the menus.
// It reads the contest and never changes it.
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
	"github.com/contesthall/contesthall/internal/venue/outfit"
)

const (
	partnerAside, greetingDistance = 1.2, 3
	// A move lasts danceTicks, with a step every danceStep.
	danceTicks, danceStep = 40, 4
	hopTicks, upsetTicks  = 5, 24
	labelHeight           = 2.45
)

// performer is a contestant's props. A person's own body is not among them.
type performer struct {
	id                   string
	slot                 int
	partner, body, label *entity.Prop
	standing, hoppedFrom world.Spot
	// The ticks at which the partner lands and the body straightens; 0 for never.
	lands, straightens int

	outfit     outfit.Outfit
	effect     outfit.Effect
	introduced bool
}

// Stage holds what stands on the stage: the contestants' partners, the bots' bodies and the headline above them.
type Stage struct {
	props *entity.Props
	// captions are for the contestants, who have their backs to the screen.
	captions   *entity.Props
	hall       *world.Hall
	roster     contest.Roster
	performers []*performer

	// registering is set during registration. Partners then stand where their people can see them.
	registering bool
	poster      *entity.Prop

	spotlit  *performer
	caption  *entity.Prop
	particle string
	dancing  int
	ticks    int
}

// NewStage is an empty stage. Everyone sees its props, and only contestants should see its captions.
func NewStage(props, captions *entity.Props, hall *world.Hall, roster contest.Roster) *Stage {
	return &Stage{props: props, captions: captions, hall: hall, roster: roster, registering: true}
}

func (s *Stage) find(id string) *performer {
	if i := slices.IndexFunc(s.performers, func(p *performer) bool { return p.id == id }); i >= 0 {
		return s.performers[i]
	}
	return nil
}

// Enter gives an entrant the first free slot on the stage. Entering twice is harmless.
func (s *Stage) Enter(entrant contest.Entrant) {
	if s.find(entrant.ID) != nil {
		return
	}
	p := &performer{id: entrant.ID}
	for slices.ContainsFunc(s.performers, func(other *performer) bool { return other.slot == p.slot }) {
		p.slot++
	}
	p.standing = s.hall.Contestants[p.slot]
	species, _ := s.roster.Partner(entrant.Partner)
	partnerAt := p.standing.Moved(0, partnerAside, 0)
	if s.registering && !entrant.IsBot() {
		partnerAt = partnerAt.Moved(greetingDistance, 0, 0).Facing(p.standing)
	}
	p.partner = s.props.Add(entity.Creature(species.Entity, partnerAt).Named(entrant.PartnerName))
	if entrant.IsBot() {
		p.body = s.props.Add(entity.Human(entrant.Name, BotKey(entrant), p.standing))
		difficulty := lang.Nested("difficulty", "difficulty."+string(entrant.Bot), string(entrant.Bot))
		label := func(l *lang.Language) text.Text { return l.Say("contest.bot-badge", difficulty) }
		p.label = s.props.Add(entity.Sign(p.standing.Moved(0, 0, labelHeight), 0.8, label))
	}
	s.performers = append(s.performers, p)
}

// Exit takes a contestant's props away, and frees their slot.
func (s *Stage) Exit(id string) {
	p := s.find(id)
	if p == nil {
		return
	}
	if s.spotlit == p {
		s.EndSpotlight()
	}
	for _, prop := range []*entity.Prop{p.partner, p.body, p.label} {
		s.props.Remove(prop)
	}
	s.performers = slices.DeleteFunc(s.performers, func(other *performer) bool { return other == p })
}

// Spot is where a contestant should be standing.
func (s *Stage) Spot(id string) world.Spot {
	if p := s.find(id); p != nil {
		return p.standing
	}
	return s.hall.Spawn
}

// Spotlight brings a contestant's partner forward, under a caption, to dance among particles.
// With no particle it only stands there, and for a contestant who has left there is only the caption.
func (s *Stage) Spotlight(id, particle string, caption entity.Words) {
	if s.spotlit != s.find(id) {
		s.EndSpotlight()
	}
	s.captions.Remove(s.caption)
	s.caption = s.captions.Add(entity.Sign(s.hall.Stage.Moved(0, 0, 2.3), 0.9, caption))
	s.showHeadline(caption)
	if s.spotlit = s.find(id); s.spotlit == nil {
		return
	}
	s.props.Move(s.spotlit.partner, s.hall.Stage)
	s.spotlit.lands = 0
	s.spotlit.introduce()
	if s.spotlit.body != nil {
		s.props.Swing(s.spotlit.body)
	}
	if s.particle = particle; particle != "" {
		s.dancing = danceTicks + danceStep
	}
}

// EndSpotlight sends the partner in the spotlight back to its place.
func (s *Stage) EndSpotlight() {
	s.captions.Remove(s.caption)
	if s.caption = nil; s.spotlit != nil {
		s.place(s.spotlit, s.spotlit.standing)
		s.spotlit, s.dancing = nil, 0
	}
}

func (s *Stage) place(p *performer, at world.Spot) {
	p.standing, p.lands = at, 0
	s.props.Move(p.partner, at.Moved(0, partnerAside, 0))
	if p.body != nil {
		s.props.Move(p.body, at)
	}
	if p.label != nil {
		s.props.Move(p.label, at.Moved(0, 0, labelHeight))
	}
}

// Upset shows a contestant and their partner being put off.
func (s *Stage) Upset(id string) {
	if p := s.find(id); p != nil {
		s.particles("angry_villager", p.partner.At(), 6)
		s.props.Hurt(p.partner)
		if p.body != nil {
			s.props.Crouch(p.body, true)
			p.straightens = s.ticks + upsetTicks
		}
	}
}

// Pose has a contestant's partner hop and turn. For a spectator there are only notes, at their spot.
func (s *Stage) Pose(id string, at world.Spot) {
	if p := s.find(id); p != nil && p == s.spotlit {
		at = p.partner.At() // It is dancing already.
	} else if p != nil && p.lands == 0 {
		p.hoppedFrom, p.lands = p.partner.At(), s.ticks+hopTicks
		at = p.hoppedFrom.Moved(0, 0, 0.8)
		at.Yaw += 150
		s.props.Move(p.partner, at)
		if p.body != nil {
			s.props.Swing(p.body)
		}
	}
	s.particles("note", at, 4)
}

// Podium puts the first three on the steps.
func (s *Stage) Podium(standings []contest.Standing) {
	s.EndSpotlight()
	for i, standing := range standings[:min(len(standings), len(s.hall.Podium))] {
		if p := s.find(standing.ID); p != nil {
			s.place(p, s.hall.Podium[i])
		}
	}
	s.celebrate(standings)
	s.particles("totem_of_undying", s.hall.Podium[0], 120)
	s.particles("firework", s.hall.Podium[0].Moved(0, 0, 2), 60)
}

// Tick ends the poses and the upsets that have had their time, and dances the partner in the spotlight.
func (s *Stage) Tick() {
	s.ticks++
	for _, p := range s.performers {
		p.effect.Tick(s.props, p.partner.At())
		if p.lands == s.ticks {
			p.lands = 0
			s.props.Move(p.partner, p.hoppedFrom)
		}
		if p.straightens == s.ticks {
			s.props.Crouch(p.body, false)
		}
	}
	s.dance()
}

// dance is a hop and a turn at each step, ending to face the audience.
func (s *Stage) dance() {
	if s.dancing == 0 {
		return
	}
	if s.dancing--; s.dancing%danceStep != 0 {
		return
	}
	step := s.dancing / danceStep
	to := s.hall.Stage.Moved(0, 0, 0.6*float64(step%2))
	to.Yaw += float32(step) * 72
	s.props.Move(s.spotlit.partner, to)
	s.particles(s.particle, to, 10)
}

func (s *Stage) particles(particle string, at world.Spot, count int32) {
	s.props.Send(protocol.Particles{
		Name: particle, At: player.Position(at.Moved(0, 0, 1)), Spread: protocol.Vec3{X: 0.9, Y: 0.6, Z: 0.9},
		Speed: 0.08, Count: count,
	})
}

// BotKey picks a bot's skin, as for [entity.Human].
func BotKey(bot contest.Entrant) string { return "bot" + bot.ID + bot.Name }
