package contest

import (
	"math"
	"slices"
	"time"
)

// Thrilled is the excitement, out of 100, from which the crowd adds its bonus to every turn of the next round.
const Thrilled = 80

const (
	matchPoints    = 50
	relatedPoints  = 15
	varietyPoints  = 5
	pointsPerRound = 2
	repeatFactor   = 0.5

	startingExcitement = 50
	goodAppeal         = 80 // a turn worth this much pleases the crowd
	goodAppealSwing    = 4
	comboSwing         = 6
	repeatSwing        = -10
	timeOutSwing       = -15
)

// Breakdown is what a move earns and why:
//
//	Total = (Base + Match + Stat + Variety + Round) x Combo x Repeat, rounded, + Crowd
//
// A jam by the next performer comes off afterwards.
type Breakdown struct {
	Base    int
	Match   int
	Stat    int
	Variety int
	Round   int
	Combo   float64 // 1 unless the move follows up the last
	Repeat  float64 // 1 unless the move is the last again
	Crowd   int
	Total   int
}

// Option is one of a contestant's moves, as the menu shows it.
type Option struct {
	Slot   int // for Pick, from 0
	Move   Move
	Score  Breakdown // exactly what the turn will earn
	SetsUp []Move    // the partner's moves that would be a combo next round; none in the last round
	Jams   string    // whom the move would jam, if anyone
}

// Preview returns what each of a contestant's moves would earn this round. It is nil outside MoveSelection.
func (c *Contest) Preview(id string) []Option {
	s := c.competing(id)
	if s == nil || c.phase != MoveSelection {
		return nil
	}
	options := make([]Option, len(s.moves))
	for slot, move := range s.moves {
		option := Option{Slot: slot, Move: move, Score: c.score(s, move)}
		for _, next := range s.moves {
			if c.round < c.setup.Rules.Rounds && slices.Contains(move.FollowUps, next.ID) {
				option.SetsUp = append(option.SetsUp, next)
			}
		}
		if victim := c.performsBefore(s); move.Jam && victim != nil {
			option.Jams = victim.ID
		}
		options[slot] = option
	}
	return options
}

// Pick chooses this round's move by its slot, from 0. It can be changed until the round is performed, and repeating it
// is harmless even then.
func (c *Contest) Pick(now time.Duration, id string, slot int) error {
	return c.contestantCommand(now, id, func(s *participant) error {
		switch {
		case slot < 0 || slot >= len(s.moves):
			return ErrUnknownMove
		case c.phase == MoveSelection, c.phase == Performance && s.Pick == slot:
			s.Pick = slot
			return nil
		}
		return ErrWrongPhase
	})
}

// beginRound fixes the order and the crowd's bonus before anyone picks, so that the menu can say what a move earns and
// whom a jam would hit. Ties are ordered at random.
func (c *Contest) beginRound() {
	c.round++
	c.thrilled = c.excitement >= Thrilled
	c.order = c.remaining()
	for _, s := range c.order {
		s.Pick = NoPick
	}
	c.rand.Shuffle(len(c.order), func(i, j int) { c.order[i], c.order[j] = c.order[j], c.order[i] })
	slices.SortStableFunc(c.order, func(a, b *participant) int { return b.Appeal - a.Appeal })
	c.begin(MoveSelection, c.setup.Rules.Times.MoveSelection)
}

// takesTurn is false for a contestant who has left, or is away and has picked no move.
func (s *participant) takesTurn() bool {
	return s.Presence == Present || s.Presence == Away && s.Pick != NoPick
}

func (c *Contest) beginPerformance() {
	var order []*participant
	for _, s := range c.order {
		if s.takesTurn() {
			order = append(order, s)
		} else {
			s.record("", 0)
		}
	}
	c.beginTurns(Performance, order, time.Duration(len(order))*c.setup.Rules.Times.Turn)
}

func (c *Contest) stepPerformance() {
	switch s := c.nextTurn(); {
	case s != nil:
		c.perform(s)
	case c.round < c.setup.Rules.Rounds:
		c.beginRound()
	default:
		c.selectGame()
	}
}

func (c *Contest) perform(s *participant) {
	turn := Performed{Moment: c.moment(), ID: s.ID, Round: c.round, Until: c.due, TimedOut: s.Pick == NoPick}
	turn.Score = Breakdown{Combo: 1, Repeat: 1}
	excitementChange := timeOutSwing
	if !turn.TimedOut {
		turn.Move = s.moves[s.Pick]
		turn.Score = c.score(s, turn.Move)
		excitementChange = turn.Score.excitementChange()
	}
	if victim := c.performsBefore(s); turn.Move.Jam && victim != nil && victim.lastTurn > 0 {
		turn.Jammed, turn.Jam = victim.ID, scale(victim.lastTurn, c.setup.Rules.JamShare)
		victim.Appeal -= turn.Jam
	}
	s.record(turn.Move.ID, turn.Score.Total)
	turn.Appeal = s.Appeal
	turn.Excitement = min(max(c.excitement+excitementChange, 0), 100)
	turn.Swing = turn.Excitement - c.excitement
	c.excitement = turn.Excitement
	c.emit(turn)
}

func (s *participant) record(move string, earned int) {
	s.recent = [2]string{move, s.recent[0]}
	s.lastTurn = earned
	s.Appeal += earned
}

// performsBefore returns who has the turn before s this round, or nil.
func (c *Contest) performsBefore(s *participant) *participant {
	for i := slices.Index(c.order, s) - 1; i >= 0; i-- {
		if c.order[i].takesTurn() {
			return c.order[i]
		}
	}
	return nil
}

func (c *Contest) score(s *participant, move Move) Breakdown {
	category := c.setup.Category
	b := Breakdown{Base: move.Base, Round: pointsPerRound * c.round, Combo: 1, Repeat: 1}
	switch {
	case move.Category == category.ID:
		b.Match = matchPoints
	case slices.Contains(category.Related, move.Category):
		b.Match = relatedPoints
	}
	twentieths := 2 * s.species.Stats[category.ID]
	for _, related := range category.Related {
		twentieths += s.species.Stats[related]
	}
	b.Stat = (twentieths + 10) / 20
	if !slices.Contains(s.recent[:], move.ID) {
		b.Variety = varietyPoints
	}
	if last, ok := lookUp(s.moves, s.recent[0]); ok && slices.Contains(last.FollowUps, move.ID) {
		b.Combo = c.setup.Rules.Combo
	}
	if move.ID == s.recent[0] {
		b.Repeat = repeatFactor
	}
	b.Total = scale(b.Base+b.Match+b.Stat+b.Variety+b.Round, b.Combo*b.Repeat)
	if c.thrilled {
		b.Crowd = scale(b.Total, c.setup.Rules.CrowdBonus)
		b.Total += b.Crowd
	}
	return b
}

// excitementChange is how far a move raises or lowers the crowd's excitement.
func (b Breakdown) excitementChange() int {
	if b.Repeat < 1 {
		return repeatSwing
	}
	excitementChange := 0
	if b.Total >= goodAppeal {
		excitementChange += goodAppealSwing
	}
	if b.Combo > 1 {
		excitementChange += comboSwing
	}
	return excitementChange
}

func scale(points int, factor float64) int { return int(math.Round(float64(points) * factor)) }
