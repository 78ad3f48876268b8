package contest

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	votePotShare   = 0.1
	leastYardstick = 100
)

// Standing is one contestant's result, with every part of its total.
type Standing struct {
	Entrant
	Place      int  // from 1; ties share a place, and the next is skipped. 0 for a person who never took part
	Ribbon     bool // a person in first place who scored and stayed, with enough others
	Left       bool
	Moves      int // what their turns earned, after jams
	Votes      int
	VotePoints int
	Appeal     int     // Moves + VotePoints
	Minigame   float64 // the game's 0..1 score
	Skipped    bool
	Bonus      float64 // what the minigame added
	Total      float64 // Appeal + Bonus
}

// Total adds a minigame's 0..1 score to an appeal, where best is the best appeal in the contest. At weight 0 the game
// adds nothing; a perfect game is a fifth of the leader's total at 0.2, and half at 1.
func Total(weight float64, appeal, best int, score float64) float64 {
	share := weight
	if weight > 0.2 {
		share = 0.2 + float64(0.375*(weight-0.2)) // the conversion keeps processors from fusing the two steps
	}
	return roundOff(float64(appeal) + score*float64(max(best, leastYardstick))*share/(1-share))
}

// roundOff drops the error of floating-point sums, which would otherwise break ties.
func roundOff(points float64) float64 { return math.Round(points*1e6) / 1e6 }

// Vote is a contestant's or a spectator's vote for a contestant other than themselves. It can be changed until judging
// ends, and repeating it is harmless even then.
func (c *Contest) Vote(now time.Duration, voter, candidate string) error {
	return c.command(now, func() error {
		if _, err := c.present(voter); err != nil && !slices.Contains(c.spectators, voter) {
			return err
		}
		switch {
		case candidate != "" && c.judgeVotes[voter] == candidate:
			return nil
		case c.phase != Judging:
			return ErrWrongPhase
		case voter == candidate:
			return ErrSelfVote
		case c.competing(candidate) == nil:
			return ErrNotCandidate
		}
		c.judgeVotes[voter] = candidate
		return nil
	})
}

// Standings returns the standings, best first. They are final from the Results phase on; before it they count what has
// been earned so far, with no votes or ribbons.
func (c *Contest) Standings() []Standing {
	if c.standings != nil {
		return slices.Clone(c.standings)
	}
	if c.setup.GameOnly {
		return c.gameStandings()
	}
	return c.standingsWith(nil)
}

// OwesVote reports whether a contestant or a spectator has someone to vote for in judging, and has not voted.
// Nobody waits for a bot's vote.
func (c *Contest) OwesVote(voter string) bool {
	isCandidate := func(s *participant) bool { return s.ID != voter && s.Presence != Gone }
	s := c.participant(voter)
	return (s == nil || !s.IsBot()) && c.judgeVotes[voter] == "" && c.anyParticipant(isCandidate)
}

// beginJudging goes straight to the results unless people have one another to judge. Those who have done nothing
// leave first, so that they neither vote nor take a place.
func (c *Contest) beginJudging() {
	if c.setup.GameOnly {
		c.publish(c.gameStandings())
		return
	}
	if c.removeIdlers(func(s *participant) bool { return !s.tookPart }); c.phase == Over {
		return
	}
	people := slices.DeleteFunc(c.remaining(), func(s *participant) bool { return s.IsBot() || s.Presence != Present })
	if len(c.spectators) > 0 || len(people) > 1 {
		c.begin(Judging, c.setup.Rules.Times.Judging)
	} else {
		c.decide()
	}
}

func (c *Contest) decide() {
	c.standings = c.standingsWith(c.judgeVotes)
	contested := len(c.remaining()) >= c.setup.Rules.MinContestants
	for i, s := range c.standings {
		c.standings[i].Ribbon = s.Place == 1 && s.Total > 0 && !s.IsBot() && contested
		if !s.IsBot() && !c.participant(s.ID).tookPart {
			c.standings[i].Place = 0
		}
	}
	slices.SortStableFunc(c.standings, func(a, b Standing) int { return min(b.Place, 1) - min(a.Place, 1) })
	c.publish(c.standings)
}

func (c *Contest) publish(standings []Standing) {
	c.standings = standings
	c.emit(Decided{c.moment(), c.Standings()})
	c.begin(Results, c.setup.Rules.Times.Results)
}

// gameStandings are those of a contest that is only its minigame.
func (c *Contest) gameStandings() []Standing {
	standings := make([]Standing, len(c.participants))
	for i, s := range c.participants {
		points := c.GamePoints(s.Score)
		standings[i] = Standing{
			Entrant: s.Entrant, Left: s.Presence == Gone, Minigame: s.Score, Skipped: s.Skipped,
			Bonus: points, Total: points,
		}
	}
	for i, place := range rank(standings, func(a, b Standing) int {
		if a.Left != b.Left {
			return compareStandings(a, b)
		}
		return c.compareScores(a.ID, b.ID)
	}) {
		standings[i].Place = place
	}
	return standings
}

func (c *Contest) standingsWith(votes map[string]string) []Standing {
	bestMoves, bestAppeal := 0, 0
	for _, s := range c.participants {
		bestMoves = max(bestMoves, s.Appeal)
	}
	received := tally(votes)
	standings := make([]Standing, len(c.participants))
	for i, s := range c.participants {
		points := scale(bestMoves*received[s.ID], votePotShare/float64(max(len(votes), len(c.participants))))
		standings[i] = Standing{
			Entrant: s.Entrant, Left: s.Presence == Gone, Moves: s.Appeal, Votes: received[s.ID], VotePoints: points,
			Appeal: s.Appeal + points, Minigame: s.Score, Skipped: s.Skipped,
		}
		bestAppeal = max(bestAppeal, standings[i].Appeal)
	}
	for i := range standings {
		s := &standings[i]
		s.Total = Total(c.setup.Rules.ScoreWeight, s.Appeal, bestAppeal, s.Minigame)
		s.Bonus = roundOff(s.Total - float64(s.Appeal))
		if p := c.participants[i]; s.Left && !p.IsBot() && !p.tookPart {
			s.Bonus, s.Total = 0, 0 // They may have skipped.
		}
	}
	for i, place := range rank(standings, compareStandings) {
		standings[i].Place = place
	}
	return standings
}

func compareStandings(a, b Standing) int {
	switch {
	case a.Left && !b.Left:
		return 1
	case b.Left && !a.Left:
		return -1
	}
	return cmp.Or(cmp.Compare(b.Total, a.Total), cmp.Compare(b.Appeal, a.Appeal))
}

// rank sorts list and returns each entry's place, with equals sharing one.
func rank[T any](list []T, compare func(a, b T) int) []int {
	slices.SortStableFunc(list, compare)
	places := make([]int, len(list))
	for i := range list {
		places[i] = i + 1
		if i > 0 && compare(list[i-1], list[i]) == 0 {
			places[i] = places[i-1]
		}
	}
	return places
}
