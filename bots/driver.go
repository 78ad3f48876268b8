package bots

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// A bot takes this long over a move or a vote, but never more than half of the phase.
const (
	minThinkTime minigames.Millis = 1200
	maxThinkTime minigames.Millis = 4500
)

// Driver is a contest whose bots act by themselves. Give people's commands to [Driver.Contest], but call the driver's
// Advance and Due in place of the contest's. It belongs to one goroutine.
type Driver struct {
	contest *contest.Contest
	rand    *minigames.Rand
	actions []action // for this phase, earliest first
	replays map[string]minigames.Replay
}

// action is a command that a bot will give.
type action struct {
	at    time.Duration
	phase contest.Phase
	run   func(now time.Duration) error
}

// NewDriver opens a contest at now, with the driver as its setup's Recruit.
func NewDriver(setup contest.Setup, now time.Duration) (*Driver, error) {
	d := &Driver{rand: botRand(setup.Seed)}
	setup.Recruit = func(entered []contest.Contestant) contest.Entrant {
		return newBot(setup.Roster, entered, difficultyFor(setup.Rules, setup.Rank), d.rand)
	}
	var err error
	if d.contest, err = contest.New(setup, now); err != nil {
		return nil, err
	}
	return d, nil
}

// Contest returns the contest being driven.
func (d *Driver) Contest() *contest.Contest { return d.contest }

// AddBot enters one more bot during registration. An empty difficulty means the hall's, or else the rank's.
func (d *Driver) AddBot(now time.Duration, difficulty contest.Difficulty) error {
	bot := d.contest.Setup().Recruit(d.contest.Contestants())
	bot.Bot = cmp.Or(difficulty, bot.Bot)
	return d.contest.Enter(now, bot)
}

// Advance is [contest.Contest.Advance], with each bot acting at its own time on the way.
func (d *Driver) Advance(now time.Duration) []contest.Event {
	var all []contest.Event
	for {
		due, pending := d.Due()
		if !pending || due > now {
			return append(all, d.contest.Advance(now)...)
		}
		events := d.contest.Advance(due)
		all = append(all, events...)
		for _, event := range events {
			if began, ok := event.(contest.PhaseBegan); ok {
				d.planPhase(began)
			}
		}
		if len(events) == 0 && len(d.actions) > 0 && d.actions[0].at <= due {
			next := d.actions[0]
			d.actions = d.actions[1:]
			_ = next.run(due) // a bot that was removed, or has nobody to vote for, does nothing
		}
	}
}

// Due is [contest.Contest.Due], counting the bots' next action.
func (d *Driver) Due() (time.Duration, bool) {
	due, pending := d.contest.Due()
	if pending && len(d.actions) > 0 {
		due = min(due, d.actions[0].at)
	}
	return due, pending
}

// Rehearse plays a minigame for each bot among the contestants, with its own seed, and returns the runs by id.
// It needs no driver, so it can run on another goroutine. Its errors are those of [Play].
func Rehearse(
	game *minigames.Definition, setup minigames.Setup, contestants []contest.Contestant,
) (map[string]*minigames.Run, error) {
	runs := map[string]*minigames.Run{}
	for _, bot := range contestants {
		if !bot.IsBot() {
			continue
		}
		setup.Seed, setup.Contest = bot.Seed, true
		played, err := Play(game, setup, Level(bot.Bot), bot.Seed)
		if err != nil {
			return nil, err
		}
		runs[bot.ID] = played.Run
	}
	return runs, nil
}

// StartGame has each bot report the score of its run from [Rehearse] when that run would end: call it once after
// [contest.GameChosen]. A bot with no run scores 0 at GO. If the game has panicked in a run, the game still starts,
// that bot scores 0, and the error holds the [*minigames.PanicError].
func (d *Driver) StartGame(runs map[string]*minigames.Run) error {
	state := d.contest.State()
	if state.Phase != contest.Minigame || d.replays != nil {
		return contest.ErrWrongPhase
	}
	d.replays = map[string]minigames.Replay{}
	var panics []error
	for _, bot := range d.bots() {
		var result minigames.Result
		if run := runs[bot.ID]; run != nil {
			result, d.replays[bot.ID] = run.Result(), run.Replay()
			panics = append(panics, run.Err())
		}
		d.schedule(state.Go+duration(result.Duration), contest.Minigame, func(now time.Duration) error {
			return d.contest.ReportScore(now, bot.ID, result.Score)
		})
	}
	return errors.Join(panics...)
}

// Replay returns a bot's whole run, for spectators to watch, from StartGame on.
func (d *Driver) Replay(id string) (minigames.Replay, bool) {
	replay, ok := d.replays[id]
	return replay, ok
}

func (d *Driver) planPhase(began contest.PhaseBegan) {
	d.actions = slices.DeleteFunc(d.actions, func(p action) bool {
		return p.phase != contest.Minigame || began.Phase > p.phase
	})
	if began.Phase != contest.MoveSelection && began.Phase != contest.Judging {
		return
	}
	for _, bot := range d.bots() {
		thinkTime := min(duration(d.rand.Wait(minThinkTime, maxThinkTime)), (began.Deadline-began.At)/2)
		d.schedule(began.At+thinkTime, began.Phase, func(now time.Duration) error {
			if began.Phase == contest.Judging {
				return d.contest.Vote(now, bot.ID, chooseFavourite(d.contest.Standings(), bot.ID, d.rand))
			}
			return d.contest.Pick(now, bot.ID, chooseMove(d.contest, bot.Entrant, d.rand))
		})
	}
}

func (d *Driver) schedule(at time.Duration, phase contest.Phase, run func(now time.Duration) error) {
	d.actions = append(d.actions, action{at, phase, run})
	slices.SortStableFunc(d.actions, func(a, b action) int { return cmp.Compare(a.at, b.at) })
}

func (d *Driver) bots() []contest.Contestant {
	return slices.DeleteFunc(d.contest.Contestants(), func(c contest.Contestant) bool {
		return !c.IsBot() || c.Presence == contest.Gone
	})
}

func duration(span minigames.Millis) time.Duration { return time.Duration(span) * time.Millisecond }
