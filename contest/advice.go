package contest

import "math"

// Advice is the one change that would have gained a contestant most, with all that the others did kept as it was.
type Advice struct {
	// Round is the round in which Move would have been better. It is 0 for a perfect minigame.
	Round int
	Move  Move
	// Gain is in points of the total. It is 0 if nothing would have gained any.
	Gain int
}

// Advise returns the advice for a contestant, once the results are out.
func (c *Contest) Advise(id string) (best Advice) {
	s := c.participant(id)
	if s == nil || c.standings == nil {
		return best
	}
	if c.game != "" {
		best.Gain = int(math.Round(c.GamePoints(1 - s.Score)))
	}
	for round := range c.rounds {
		played := c.rounds[round].picks[s.index]
		if played == noTurn {
			continue
		}
		earned := c.replay(round, s.index, played)
		for slot, move := range s.moves {
			if gain := c.replay(round, s.index, slot) - earned; gain > best.Gain {
				best = Advice{Round: round + 1, Move: move.Move, Gain: gain}
			}
		}
	}
	return best
}

// replay returns a contestant's final appeal, had they picked a slot in one round, which is counted from 0.
func (c *Contest) replay(round, contestant, slot int) int {
	p := c.rounds[round].start
	for r := round; r < len(c.rounds); r++ {
		played, previous := c.rounds[r], nobody
		if r == round {
			played.picks[contestant] = slot
		}
		for _, i := range p.Order() {
			if played.picks[i] == noTurn {
				p.seats[i].last = NoPick
				continue
			}
			p.perform(i, previous, &played.picks)
			for range played.cheers[i] {
				p.cheer()
			}
			previous = i
		}
		for i := range p.seats {
			p.seats[i].gone = r+1 < len(c.rounds) && c.rounds[r+1].start.seats[i].gone
		}
		p.nextRound()
	}
	return p.Appeal(contestant)
}
