package contest

import (
	"slices"
	"time"
)

// missesToLeave is how many picks in a row a person may miss before they are taken to be idle.
const missesToLeave = 2

// Option is one of a contestant's moves, as the menu shows it.
type Option struct {
	Slot   int // for Pick, from 0
	Move   Move
	Score  Breakdown // what the turn earns whatever the others do; the judge, the crowd and jams come on top
	SetsUp []Move    // the partner's moves that would be a combo next round; none in the last round
	Jams   string    // whom the move would jam, if anyone
	Guards string    // who performs next, if the move is a guard and they have a jam
	Judge  int       // what the move's judge gives, if nobody else picks its category
	Swing  int       // how far the move takes the crowd's meter
	Crowd  int       // what filling that meter pays
}

// playedRound is what happened in a round, so that it can be played again with another pick.
type playedRound struct {
	start Position
	picks [MaxContestants]int
	// cheers counts those during each contestant's turn.
	cheers [MaxContestants]int
}

// Position returns the appeal as the present round began. It reports false outside the rounds.
func (c *Contest) Position() (Position, bool) {
	if c.phase != MoveSelection && c.phase != Performance {
		return Position{}, false
	}
	return c.thisRound().start, true
}

func (c *Contest) thisRound() *playedRound { return &c.rounds[len(c.rounds)-1] }

// Preview returns what each of a contestant's moves would earn this round. It is nil outside MoveSelection.
func (c *Contest) Preview(id string) []Option {
	s := c.competing(id)
	if s == nil || c.phase != MoveSelection {
		return nil
	}
	before, after := c.neighbour(s, -1), c.neighbour(s, 1)
	options := make([]Option, len(s.moves))
	for slot, move := range s.moves {
		option := Option{
			Slot: slot, Move: move.Move, Score: c.position.preview(s.index, slot),
			Judge: judgePoints, Swing: c.position.swing(s.index, slot), Crowd: c.setup.Rules.crowdPoints(),
		}
		for next, setsUp := range move.setsUp {
			if setsUp && c.position.round < c.setup.Rules.Rounds {
				option.SetsUp = append(option.SetsUp, s.moves[next].Move)
			}
		}
		if move.Jam && before != nil {
			option.Jams = before.ID
		}
		isJam := func(m partnerMove) bool { return m.Jam }
		if move.Guard && after != nil && slices.ContainsFunc(after.moves[:], isJam) {
			option.Guards = after.ID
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
			s.Pick, s.tookPart, s.misses = slot, true, 0
			return nil
		}
		return ErrWrongPhase
	})
}

// Cheer raises the crowd's excitement during a rival's turn, as far as [Thrilled]. Each contestant's first cheer in a
// turn counts, and more are harmless.
func (c *Contest) Cheer(now time.Duration, id string) error {
	return c.contestantCommand(now, id, func(s *participant) error {
		if c.phase != Performance || c.order[c.turn-1] == s {
			return ErrWrongPhase
		}
		if !s.Cheered {
			s.Cheered = true
			c.position.cheer()
			c.thisRound().cheers[c.order[c.turn-1].index]++
			c.emit(Cheered{c.moment(), id, c.position.excitement})
		}
		return nil
	})
}

// seatContestants draws the lots that order those with equal appeal.
func (c *Contest) seatContestants() {
	lots := make([]int, len(c.participants))
	for i := range lots {
		lots[i] = i
	}
	c.rand.Shuffle(len(lots), func(i, j int) { lots[i], lots[j] = lots[j], lots[i] })
	for i, s := range c.participants {
		s.index, c.position.seats[i] = i, seat{moves: s.moves, last: NoPick, lot: lots[i]}
	}
}

func (c *Contest) beginRound() {
	for _, s := range c.participants {
		s.Pick, c.position.seats[s.index].gone = NoPick, s.Presence == Gone
	}
	c.position.nextRound()
	c.order = nil
	for _, i := range c.position.Order() {
		c.order = append(c.order, c.participants[i])
	}
	c.rounds = append(c.rounds, playedRound{start: c.position})
	c.begin(MoveSelection, c.setup.Rules.Times.MoveSelection)
}

// takesTurn is false for a contestant who has left, or is away and has picked no move.
func (s *participant) takesTurn() bool {
	return s.Presence == Present || s.Presence == Away && s.Pick != NoPick
}

// neighbour is who has the turn before s this round, for a step of -1, or after it, for 1. It may be nil.
func (c *Contest) neighbour(s *participant, step int) *participant {
	for i := slices.Index(c.order, s) + step; i >= 0 && i < len(c.order); i += step {
		if c.order[i].takesTurn() {
			return c.order[i]
		}
	}
	return nil
}

func (c *Contest) beginPerformance() {
	var order []*participant
	for _, s := range c.order {
		if c.thisRound().picks[s.index] = s.Pick; s.takesTurn() {
			order = append(order, s)
		} else {
			c.thisRound().picks[s.index], c.position.seats[s.index].last = noTurn, NoPick
		}
	}
	c.beginTurns(Performance, order, time.Duration(len(order))*c.setup.Rules.Times.Turn)
}

func (c *Contest) stepPerformance() {
	for _, s := range c.participants {
		s.Cheered = false
	}
	if s := c.nextTurn(); s != nil {
		c.perform(s)
		return
	}
	if c.removeIdlers(func(s *participant) bool { return s.misses >= missesToLeave }); c.phase == Over {
		return
	}
	if c.position.round < c.setup.Rules.Rounds {
		c.beginRound()
	} else {
		c.selectGame()
	}
}

func (c *Contest) perform(s *participant) {
	turn := Performed{Moment: c.moment(), ID: s.ID, Round: c.position.round, Until: c.due, TimedOut: s.Pick == NoPick}
	previous, victim := nobody, c.neighbour(s, -1)
	if victim != nil {
		previous = victim.index
	}
	if !turn.TimedOut {
		turn.Move = s.moves[s.Pick].Move
	} else if c.setup.Rules.Times.MoveSelection > 0 { // A hall may give no time to pick, and hold only its minigame.
		s.misses++
	}
	before := c.position.excitement
	turn.Swing = max(c.position.swing(s.index, s.Pick), -before)
	turn.Score = c.position.perform(s.index, previous, &c.thisRound().picks)
	if turn.Jam = turn.Score.Jam; turn.Jam != 0 {
		turn.Jammed, victim.Appeal = victim.ID, c.position.Appeal(previous)
	}
	s.Appeal = c.position.Appeal(s.index)
	turn.Appeal, turn.Excitement, turn.Filled = s.Appeal, c.position.excitement, before+turn.Swing >= fullExcitement
	c.emit(turn)
}
