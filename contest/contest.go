package contest

import (
	"errors"
	"slices"
	"time"

	"github.com/contesthall/contesthall/minigames"
)

// Setup is all that one contest depends on, apart from its commands. The contest does not change it.
type Setup struct {
	Rules    Rules
	Roster   Roster
	Category Category
	Rank     Rank
	Seed     uint32
	// TakePosition returns the number of games that the hall has chosen before, and counts one more. Sequential
	// selection calls it once, as it chooses, so that copies of a hall take turns. Nil gives the first game.
	TakePosition func() int
	// Suits reports whether every contestant can play a game. It is asked as a draw or a vote begins, which leaves out
	// the games that they cannot, unless that is all of them. It must not command the contest. Nil allows every game.
	Suits func(game string) bool
	// BotsOnly lets the contest run with no person in it, for simulation.
	BotsOnly bool
	// GameOnly leaves out the presentation, the appeal and the judging. A total is then the minigame's score out of
	// 100, everyone gets a place, and nobody wins a ribbon.
	GameOnly bool
	// BreakTie orders two contestants with equal scores in the minigame, by their ids: negative if a did better. It is
	// asked only with GameOnly, and must not command the contest. With nil they share a place.
	BreakTie func(a, b string) int
	// Recruit supplies a bot for an empty place when registration closes. With nil, places stay empty.
	Recruit func(entered []Contestant) Entrant
}

// Contest is one running contest.
type Contest struct {
	setup  Setup
	rand   *minigames.Rand
	events []Event

	now      time.Duration
	phase    Phase
	began    time.Duration
	deadline time.Duration
	due      time.Duration // the phase's next step
	ending   Ending

	participants []*participant
	spectators   []string
	order        []*participant // who is presented or performs, in turn
	turn         int            // how many of order have had theirs

	position   Position
	rounds     []playedRound
	game       string
	gameGo     time.Duration
	gameEnded  bool
	pool       []string
	gameVotes  map[string]string // voter to game
	judgeVotes map[string]string // voter to contestant
	standings  []Standing
}

// New opens registration at now. It fails if the rules or the roster have faults.
func New(setup Setup, now time.Duration) (*Contest, error) {
	var faults faultList
	faults.require(setup.Category.ID != "", "the contest needs a category")
	faults.within("the rank", float64(setup.Rank), float64(Normal), float64(Master))
	if err := errors.Join(append(faults, setup.Rules.Check(), setup.Roster.Check())...); err != nil {
		return nil, err
	}
	c := &Contest{
		setup:      setup,
		rand:       minigames.NewRand(setup.Seed),
		now:        now,
		gameVotes:  map[string]string{},
		judgeVotes: map[string]string{},
	}
	c.position = Position{setup: &c.setup, excitement: startingExcitement}
	c.begin(Registration, setup.Rules.Times.Registration)
	return c, nil
}

// Advance runs the timers up to now and returns the events since the last call, those of commands included.
// A time earlier than one already seen counts as that one, here and in every command.
func (c *Contest) Advance(now time.Duration) []Event {
	c.runTo(now)
	events := c.events
	c.events = nil
	return events
}

// Due returns when Advance next has something to give if no command comes first, or false if it never will.
func (c *Contest) Due() (time.Duration, bool) {
	if len(c.events) > 0 {
		return c.now, true
	}
	return c.nextTimer(), c.phase != Over
}

// Cancel ends the contest at once. Once the results are out they stand, and only their showing is cut short.
func (c *Contest) Cancel(now time.Duration) error {
	c.runTo(now)
	if c.phase == Over {
		return ErrWrongPhase
	}
	c.end(Cancelled)
	return nil
}

// Setup returns what the contest was made from.
func (c *Contest) Setup() Setup { return c.setup }

// State is where a contest stands: enough to show it to someone who arrives now.
type State struct {
	Phase      Phase
	Round      int
	Began      time.Duration // of the phase
	Deadline   time.Duration
	Ending     Ending
	Excitement int
	OnStage    string        // who has the spotlight or the turn, if anyone
	Game       string        // empty until chosen
	Go         time.Duration // of the game
	GameEnded  bool
}

// State returns where the contest stood at the last command or Advance.
func (c *Contest) State() State {
	state := State{
		Phase: c.phase, Round: c.position.round, Began: c.began, Deadline: c.deadline, Ending: c.ending,
		Excitement: c.position.excitement, Game: c.game, Go: c.gameGo, GameEnded: c.gameEnded,
	}
	if (c.phase == Presentation || c.phase == Performance) && c.turn > 0 {
		state.OnStage = c.order[c.turn-1].ID
	}
	return state
}

func (c *Contest) nextTimer() time.Duration {
	next := c.due
	for _, s := range c.participants {
		if s.Presence == Away {
			next = min(next, s.RejoinBy)
		}
	}
	return next
}

// runTo fires each timer at its own time, so that how often it is called changes nothing.
func (c *Contest) runTo(now time.Duration) {
	now = max(now, c.now)
	for c.phase != Over && c.nextTimer() <= now {
		c.now = c.nextTimer()
		overdue := slices.IndexFunc(c.participants, func(s *participant) bool {
			return s.Presence == Away && s.RejoinBy <= c.now
		})
		if overdue >= 0 {
			c.remove(c.participants[overdue])
		} else {
			c.step()
		}
		c.endFinishedPhases()
	}
	c.now = now
}

// step does what the phase has due now.
func (c *Contest) step() {
	switch c.phase {
	case Registration:
		c.closeRegistration()
	case Introduction:
		if c.setup.GameOnly {
			c.selectGame()
			return
		}
		c.beginTurns(Presentation, c.remaining(), c.setup.Rules.Times.Presentation)
	case Presentation:
		if s := c.nextTurn(); s != nil {
			c.emit(Spotlight{c.moment(), s.ID, c.due})
		} else {
			c.beginRound()
		}
	case MoveSelection:
		c.beginPerformance()
	case Performance:
		c.stepPerformance()
	case GameVote:
		c.beginMinigame(c.votedGame())
	case Minigame:
		if c.gameEnded {
			c.beginJudging()
		} else {
			c.endGame()
		}
	case Judging:
		c.decide()
	case Results:
		c.end(Finished)
	}
}

// endFinishedPhases ends each phase that has nobody left to wait for.
func (c *Contest) endFinishedPhases() {
	for c.everyoneHasActed() {
		c.step()
	}
}

// everyoneHasActed does not wait for the absent. But while no person is present, timers run in full, so that a lone
// player who dropped misses as little as possible.
func (c *Contest) everyoneHasActed() bool {
	if c.phase == Registration && len(c.participants) == c.setup.Rules.MaxContestants {
		return true
	}
	personPresent := c.anyParticipant(func(s *participant) bool { return !s.IsBot() && s.Presence == Present })
	if !c.setup.BotsOnly && !personPresent {
		return false
	}
	all := func(acted func(*participant) bool) bool {
		return !c.anyParticipant(func(s *participant) bool { return s.Presence == Present && !acted(s) })
	}
	switch c.phase {
	case Registration:
		return (c.fillsPlaces() || len(c.participants) >= c.setup.Rules.MinContestants) &&
			c.anyParticipant(func(s *participant) bool { return s.Ready }) &&
			all(func(s *participant) bool { return s.Ready || s.IsBot() })
	case MoveSelection:
		return all(func(s *participant) bool { return s.Pick != NoPick })
	case GameVote:
		return all(func(s *participant) bool { return s.IsBot() || c.gameVotes[s.ID] != "" })
	case Minigame:
		return !c.gameEnded && all(func(s *participant) bool { return s.Scored })
	case Judging:
		return all(func(s *participant) bool { return !c.OwesVote(s.ID) }) &&
			!slices.ContainsFunc(c.spectators, c.OwesVote)
	}
	return false
}

func (c *Contest) begin(phase Phase, length time.Duration) {
	c.phase, c.began, c.deadline, c.due = phase, c.now, c.now+length, c.now+length
	c.emit(PhaseBegan{c.moment(), phase, c.position.round, c.deadline, c.ending})
}

// beginTurns opens a phase whose time is shared equally among order.
func (c *Contest) beginTurns(phase Phase, order []*participant, length time.Duration) {
	c.begin(phase, length)
	c.order, c.turn, c.due = order, 0, c.now
	c.step()
}

// nextTurn gives the turn to the next in order who has not left, or returns nil after the last.
func (c *Contest) nextTurn() *participant {
	for c.turn < len(c.order) {
		s := c.order[c.turn]
		c.turn++
		if s.Presence != Gone {
			c.due = min(c.now+(c.deadline-c.began)/time.Duration(len(c.order)), c.deadline)
			return s
		}
	}
	return nil
}

func (c *Contest) end(why Ending) {
	if c.phase == Results {
		why = Finished
	}
	c.ending = why
	c.begin(Over, 0)
}

func (c *Contest) emit(event Event) { c.events = append(c.events, event) }

func (c *Contest) moment() Moment { return Moment{c.now} }

// tally counts the votes for each choice.
func tally(votes map[string]string) map[string]int {
	counts := map[string]int{}
	for _, choice := range votes {
		counts[choice]++
	}
	return counts
}
