package contest

import (
	"math"
	"slices"
)

// Thrilled is the most excitement, out of 100, that cheers can raise. From there a move of the contest's category
// fills the crowd's meter.
const Thrilled = 80

const (
	matchPoints   = 10
	relatedPoints = 4
	// statDivisor turns twice a stat, plus each related one, into points.
	statDivisor  = 60
	repeatFactor = 0.5
	// judgePoints is what the judge of each category shares among those who pick a move of it.
	judgePoints = 30

	startingExcitement, fullExcitement = 40, 100
	matchSwing, relatedSwing           = 20, 10
	comboSwing, cheerSwing             = 20, 10
	dullSwing                          = -20 // a repeat, or no pick
)

// noTurn is the pick of a contestant who is not there to perform.
const noTurn = NoPick - 1

// Breakdown is what a move earns and why:
//
//	Total = (Base + Match + Stat) x Combo x Repeat, rounded, + Judge + Crowd + Jam
//
// A jam by the next performer comes off afterwards.
type Breakdown struct {
	Base  int
	Match int
	Stat  int
	// Variety and Round are always 0.
	Variety int
	Round   int
	Combo   float64 // 1 unless the move follows up the last
	Repeat  float64 // 1 unless the move is the last again
	Crowd   int     // for filling the crowd's meter
	Total   int
	Judge   int // from the judge of the move's category
	Sharers int // how many shared that judge, the performer included
	Jam     int // what a jam took, or if negative lost to a guard
}

// Position is the appeal at the start of a round, as everyone can see it. It holds nobody's pick. It is a value, so a
// bot can play it forward to weigh its moves. Contestants are numbered as in [Contest.Contestants].
type Position struct {
	setup             *Setup
	seats             [MaxContestants]seat
	order             [MaxContestants]int
	count             int
	round, excitement int
}

type seat struct {
	moves  *[MovesPerPartner]partnerMove
	gone   bool
	appeal int
	// last is the slot of the latest round's move, or NoPick, and earned what that turn earned.
	last, earned int
	// lot orders those with equal appeal.
	lot int
}

// partnerMove is a move as one partner performs it in one contest.
type partnerMove struct {
	Move
	match, stat, swing int
	// setsUp is by slot.
	setsUp [MovesPerPartner]bool
}

func movesOf(species Species, training *Training, setup *Setup) *[MovesPerPartner]partnerMove {
	var moves [MovesPerPartner]partnerMove
	talent := 2 * training.stat(species, setup.Category.ID)
	for _, related := range setup.Category.Related {
		talent += training.stat(species, related)
	}
	for slot, id := range species.Moves {
		m := &moves[slot]
		m.Move = training.move(setup.Roster, species, slot)
		m.stat = (talent + statDivisor/2) / statDivisor
		if m.Category == setup.Category.ID {
			m.match, m.swing = matchPoints, matchSwing
		} else if slices.Contains(setup.Category.Related, m.Category) {
			m.match, m.swing = relatedPoints, relatedSwing
		}
		own, _ := setup.Roster.Move(id)
		for next, nextID := range species.Moves {
			m.setsUp[next] = slices.Contains(own.FollowUps, nextID)
		}
	}
	return &moves
}

// Over reports whether every round has been played.
func (p *Position) Over() bool { return p.round > p.setup.Rules.Rounds }

// Order lists the contestants as they will perform, leader first. The caller must not change it.
func (p *Position) Order() []int { return p.order[:p.count] }

// Appeal is what a contestant has earned so far.
func (p *Position) Appeal(contestant int) int { return p.seats[contestant].appeal }

// Figure is what the menu shows for a move: what it earns whatever the others do.
func (p *Position) Figure(contestant, slot int) int { return p.preview(contestant, slot).Total }

// Play plays the round, given a slot for each contestant, and begins the next. It takes each contestant to cheer just
// before their turn if that lets them fill the crowd's meter, and at no other time.
func (p *Position) Play(picks [MaxContestants]int) {
	previous := nobody
	for _, i := range p.Order() {
		if previous != nobody && p.cheerFills(i, picks[i]) {
			p.cheer()
		}
		p.perform(i, previous, &picks)
		previous = i
	}
	p.nextRound()
}

const nobody = -1

func (p *Position) cheerFills(i, slot int) bool {
	after := p.excitement + p.swing(i, slot)
	return after < fullExcitement && after+cheerSwing >= fullExcitement && p.excitement < Thrilled
}

func (p *Position) cheer() { p.excitement = max(p.excitement, min(p.excitement+cheerSwing, Thrilled)) }

// nextRound fixes the order before anyone picks, so that all can see whom a jam would hit.
func (p *Position) nextRound() {
	p.round++
	p.count = 0
	for i := range p.seats {
		if p.seats[i].moves != nil && !p.seats[i].gone {
			p.order[p.count] = i
			p.count++
		}
	}
	slices.SortFunc(p.Order(), func(a, b int) int {
		if ahead := p.seats[b].appeal - p.seats[a].appeal; ahead != 0 {
			return ahead
		}
		return p.seats[a].lot - p.seats[b].lot
	})
}

// preview is the part of a move's breakdown that does not depend on the others.
func (p *Position) preview(i, slot int) Breakdown {
	s := &p.seats[i]
	move := &s.moves[slot]
	b := Breakdown{Base: move.Base, Match: move.match, Stat: move.stat, Combo: 1, Repeat: 1}
	if s.followsUp(slot) {
		b.Combo = p.setup.Rules.Combo
	}
	if slot == s.last {
		b.Repeat = repeatFactor
	}
	b.Total = scale(b.Base+b.Match+b.Stat, b.Combo*b.Repeat)
	return b
}

func (s *seat) followsUp(slot int) bool { return s.last >= 0 && s.moves[s.last].setsUp[slot] }

// swing is how far a pick moves the crowd's meter.
func (p *Position) swing(i, slot int) int {
	switch s := &p.seats[i]; {
	case slot < 0 || slot == s.last:
		return dullSwing
	case s.followsUp(slot):
		return s.moves[slot].swing + comboSwing
	default:
		return s.moves[slot].swing
	}
}

// crowdPoints is what filling the crowd's meter pays.
func (r *Rules) crowdPoints() int { return scale(fullExcitement, r.CrowdBonus) }

// perform plays one turn, which follows that of previous. Its Jam is what previous loses.
func (p *Position) perform(i, previous int, picks *[MaxContestants]int) Breakdown {
	s, slot, b := &p.seats[i], picks[i], Breakdown{Combo: 1, Repeat: 1}
	p.excitement = max(p.excitement+p.swing(i, slot), 0)
	if slot >= 0 {
		b = p.preview(i, slot)
		b.Sharers = p.sharers(s.moves[slot].Category, picks)
		b.Judge = judgePoints / b.Sharers
		if p.excitement >= fullExcitement {
			b.Crowd, p.excitement = p.setup.Rules.crowdPoints(), 0
		}
		b.Total += b.Judge + b.Crowd
	}
	s.earned = b.Total
	if slot >= 0 && s.moves[slot].Jam && previous != nobody && picks[previous] >= 0 {
		victim := &p.seats[previous]
		if b.Jam = scale(victim.earned, p.setup.Rules.JamShare); victim.moves[picks[previous]].Guard {
			b.Jam = -min(b.Jam, b.Total)
		}
		victim.appeal -= b.Jam
		b.Total += b.Jam
	}
	s.appeal, s.last = s.appeal+b.Total, slot
	return b
}

// sharers counts the picks of a category.
func (p *Position) sharers(category string, picks *[MaxContestants]int) (count int) {
	for _, i := range p.Order() {
		if picks[i] >= 0 && p.seats[i].moves[picks[i]].Category == category {
			count++
		}
	}
	return count
}

func scale(points int, factor float64) int { return int(math.Round(float64(points) * factor)) }
