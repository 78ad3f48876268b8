package contest

import (
	"cmp"
	"slices"
	"time"
)

// ExpectedRuns is how many of a player's latest runs make their expected score.
const ExpectedRuns = 10

// ExpectedScore returns the mean of a player's latest played scores, given newest first, or 0.5 with none.
func ExpectedScore(newestFirst []float64) float64 {
	scores := newestFirst[:min(len(newestFirst), ExpectedRuns)]
	if len(scores) == 0 {
		return 0.5
	}
	sum := 0.0
	for _, score := range scores {
		sum += score
	}
	return sum / float64(len(scores))
}

// SkipScore returns what skipping gives a player with this expected score: the figure that the offer shows.
func (r Rules) SkipScore(expected float64) float64 { return (1 - r.SkipPenalty) * expected }

// GameResult is one contestant's minigame.
type GameResult struct {
	ID      string
	Score   float64
	Skipped bool
	Place   int // from 1, shared by equal scores; 0 until the game has ended
}

// VoteGame is a person's vote for a game of the pool. It can be changed until the vote closes, and repeating it is
// harmless even then.
func (c *Contest) VoteGame(now time.Duration, id, game string) error {
	return c.contestantCommand(now, id, func(s *participant) error {
		switch {
		case s.IsBot():
			return ErrPeopleOnly
		case game != "" && c.gameVotes[id] == game:
			return nil
		case c.phase != GameVote:
			return ErrWrongPhase
		case !slices.Contains(c.pool, game):
			return ErrUnknownGame
		}
		c.gameVotes[id] = game
		return nil
	})
}

// Skip gives a person [Rules.SkipScore] of their expected score in place of playing. It is open from when the game is
// chosen until GO. Skipping twice is harmless.
func (c *Contest) Skip(now time.Duration, id string, expected float64) error {
	return c.contestantCommand(now, id, func(s *participant) error {
		switch {
		case s.IsBot():
			return ErrPeopleOnly
		case !c.setup.Rules.AllowSkip:
			return ErrSkipOff
		case c.phase != Minigame:
			return ErrWrongPhase
		case s.Skipped:
			return nil
		case c.now >= c.gameGo || c.gameEnded:
			return ErrTooLateToSkip
		case !isScore(expected):
			return ErrBadScore
		}
		return c.recordScore(s, c.setup.Rules.SkipScore(expected), true)
	})
}

// Excuse gives a person who cannot play the game their whole expected score. It counts as a skip, but has no penalty,
// and is open until the game ends, also where skipping is off.
func (c *Contest) Excuse(now time.Duration, id string, expected float64) error {
	return c.contestantCommand(now, id, func(s *participant) error {
		switch {
		case s.IsBot():
			return ErrPeopleOnly
		case c.phase != Minigame || c.gameEnded:
			return ErrWrongPhase
		case !isScore(expected):
			return ErrBadScore
		}
		return c.recordScore(s, expected, true)
	})
}

// ReportScore records what a contestant earned in the minigame, once. The game ends when everyone present has a score,
// so report a run that is cut short before the Drop or Leave that cut it. Anyone with no score by then gets 0.
func (c *Contest) ReportScore(now time.Duration, id string, score float64) error {
	return c.command(now, func() error {
		s := c.participant(id)
		switch {
		case s == nil:
			return ErrNotTakingPart
		case c.phase != Minigame || c.gameEnded && !s.Scored:
			return ErrWrongPhase
		case !isScore(score):
			return ErrBadScore
		}
		return c.recordScore(s, score, false)
	})
}

// GamePoints is what a minigame score adds to a total. Until the results, it leaves out the little that votes add.
func (c *Contest) GamePoints(score float64) float64 {
	if c.setup.GameOnly {
		return roundOff(100 * score)
	}
	best := 0
	for _, s := range c.Standings() {
		best = max(best, s.Appeal)
	}
	return Total(c.setup.Rules.ScoreWeight, 0, best, score)
}

// GameResults ranks the minigame, best first. It is nil until the game has ended.
func (c *Contest) GameResults() []GameResult {
	if !c.gameEnded {
		return nil
	}
	var results []GameResult
	for _, s := range c.participants {
		if s.Scored || s.Presence != Gone {
			results = append(results, GameResult{ID: s.ID, Score: s.Score, Skipped: s.Skipped})
		}
	}
	for i, place := range rank(results, func(a, b GameResult) int { return c.compareScores(a.ID, b.ID) }) {
		results[i].Place = place
	}
	return results
}

func (c *Contest) compareScores(a, b string) int {
	first, second := c.participant(a).Score, c.participant(b).Score
	if first == second && first > 0 && c.setup.GameOnly && c.setup.BreakTie != nil {
		return c.setup.BreakTie(a, b)
	}
	return cmp.Compare(second, first)
}

func isScore(score float64) bool { return score >= 0 && score <= 1 }

func (c *Contest) recordScore(s *participant, score float64, skipped bool) error {
	if s.Scored {
		return ErrAlreadyScored
	}
	s.Scored, s.Score, s.Skipped = true, score, skipped
	s.tookPart = s.tookPart || score > 0 && !skipped
	c.emit(Scored{c.moment(), GameResult{ID: s.ID, Score: score, Skipped: skipped}})
	return nil
}

func (c *Contest) selectGame() {
	switch rules := c.setup.Rules; rules.Selection {
	case CategoryBased:
		c.beginMinigame(rules.MappedGame(c.setup.Category), false)
	case Random:
		c.pool = c.suitableGames()
		c.beginMinigame(c.pool[c.rand.Below(len(c.pool))], false)
	case Sequential:
		position := 0
		if c.setup.TakePosition != nil {
			position = max(c.setup.TakePosition(), 0)
		}
		c.beginMinigame(rules.Pool[position%len(rules.Pool)], false)
	case PlayerChoice:
		c.pool = c.suitableGames()
		c.begin(GameVote, rules.Times.GameVote)
	case Disabled:
		c.beginJudging()
	}
}

func (c *Contest) suitableGames() []string {
	pool := slices.DeleteFunc(slices.Clone(c.setup.Rules.Pool), func(game string) bool { return !c.suits(game) })
	if len(pool) == 0 {
		return c.setup.Rules.Pool
	}
	return pool
}

func (c *Contest) suits(game string) bool { return c.setup.Suits == nil || c.setup.Suits(game) }

// Pool returns the games of the draw or the vote, once that has begun.
func (c *Contest) Pool() []string { return slices.Clone(c.pool) }

func (c *Contest) votedGame() (game string, drawn bool) {
	var tied []string
	votes, most := tally(c.gameVotes), 1
	for _, game := range c.pool {
		if votes[game] > most {
			tied, most = nil, votes[game]
		}
		if votes[game] == most && !slices.Contains(tied, game) {
			tied = append(tied, game)
		}
	}
	if len(tied) == 0 && c.setup.GameOnly {
		return c.pool[c.rand.Below(len(c.pool))], false
	}
	if len(tied) == 0 {
		if game = c.setup.Rules.MappedGame(c.setup.Category); !c.suits(game) && c.suits(c.pool[0]) {
			game = c.pool[0]
		}
		return game, false
	}
	return tied[c.rand.Below(len(tied))], len(tied) > 1
}

func (c *Contest) beginMinigame(game string, drawn bool) {
	c.game, c.gameGo = game, c.now+ExplainerTime+CountdownTime
	shared := c.rand.Uint32()
	for _, s := range c.participants {
		s.Seed = shared
		if s.IsBot() {
			s.Seed = c.rand.Uint32()
		}
	}
	c.emit(GameChosen{c.moment(), game, c.gameGo, tally(c.gameVotes), drawn})
	c.begin(Minigame, ExplainerTime+CountdownTime+c.setup.Rules.Times.GameLimit+c.setup.Rules.Times.GameResults)
	c.due = c.gameGo + c.setup.Rules.Times.GameLimit
}

func (c *Contest) endGame() {
	c.gameEnded = true
	c.deadline = c.now + c.setup.Rules.Times.GameResults
	c.due = c.deadline
	c.emit(GameEnded{c.moment(), c.GameResults(), c.deadline})
}
