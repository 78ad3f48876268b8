package bots

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// A bot takes this long over a move or a cheer, but never more than half of the time that it has.
	minThinkTime, maxThinkTime minigames.Millis = 400, 1400
	// wrapUpTime is how long bots go on playing the minigame once nobody is left to play beside them or to watch.
	wrapUpTime = 4 * time.Second
	// idleCheers is the chance that a bot cheers when that gains it nothing, if it is not thinking of its rivals.
	idleCheers = 0.3
)

// Driver is a contest whose bots act by themselves. Give people's commands to [Driver.Contest], but call the driver's
// Advance and Due in place of the contest's. It belongs to one goroutine.
type Driver struct {
	contest *contest.Contest
	rand    *minigames.Rand
	actions []action // for this phase, earliest first
	replays map[string]minigames.Replay
	habits  habits
	// swings has how far each contestant's pick will move the crowd's meter, for those that the driver plays for.
	swings map[string]int
	// seat is how the driver plays for the person in a simulation, if there is one.
	seat string
}

// action is a command that a bot will give.
type action struct {
	at    time.Duration
	phase contest.Phase
	run   func(now time.Duration) error
}

// NewDriver opens a contest at now, with the driver as its setup's Recruit.
func NewDriver(setup contest.Setup, now time.Duration) (*Driver, error) {
	d := &Driver{rand: botRand(setup.Seed), swings: map[string]int{}}
	setup.Recruit = func(entered []contest.Contestant) contest.Entrant { return newBot(setup, entered, d.rand) }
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
			d.react(event)
		}
		if len(events) == 0 && len(d.actions) > 0 && d.actions[0].at <= due {
			next := d.actions[0]
			d.actions = d.actions[1:]
			_ = next.run(due) // a bot that was removed, or is too late, does nothing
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
// that bot scores 0, and the error holds the [*minigames.PanicError]. Once every person has a score, the bots report
// theirs within a few seconds, unless there are spectators.
func (d *Driver) StartGame(runs map[string]*minigames.Run) error {
	state := d.contest.State()
	if state.Phase != contest.Minigame || d.replays != nil {
		return contest.ErrWrongPhase
	}
	d.replays = map[string]minigames.Replay{}
	var panics []error
	for _, bot := range d.played() {
		var result minigames.Result
		if run := runs[bot.ID]; run != nil {
			result, d.replays[bot.ID] = run.Result(), run.Replay()
			panics = append(panics, run.Err())
		}
		d.schedule(state.Go+duration(result.Duration), contest.Minigame, func(now time.Duration) error {
			return d.contest.ReportScore(now, bot.ID, result.Score)
		})
	}
	d.wrapUp(state.Began)
	return errors.Join(panics...)
}

// Replay returns a bot's whole run, for spectators to watch, from StartGame on.
func (d *Driver) Replay(id string) (minigames.Replay, bool) {
	replay, ok := d.replays[id]
	return replay, ok
}

func (d *Driver) react(event contest.Event) {
	switch e := event.(type) {
	case contest.PhaseBegan:
		d.planPhase(e)
	case contest.Performed:
		d.planCheers(e)
	case contest.Scored, contest.PresenceChanged:
		d.wrapUp(e.When())
	}
}

func (d *Driver) planPhase(began contest.PhaseBegan) {
	d.actions = slices.DeleteFunc(d.actions, func(p action) bool {
		return p.phase != contest.Minigame || began.Phase > p.phase
	})
	if position, ok := d.contest.Position(); ok && began.Phase == contest.Performance {
		d.habits.note(&position, d.contest.Contestants())
	}
	if began.Phase != contest.MoveSelection {
		return
	}
	for index, contestant := range d.contest.Contestants() {
		if !d.playsFor(contestant) || d.levelOf(contestant.Entrant) == Idle {
			continue
		}
		d.schedule(d.afterThinking(began.At, began.Deadline), began.Phase, func(now time.Duration) error {
			options := d.contest.Preview(contestant.ID)
			if len(options) == 0 {
				return contest.ErrWrongPhase
			}
			chosen := d.pickFor(contestant.Entrant, index, options)
			d.swings[contestant.ID] = chosen.Swing
			return d.contest.Pick(now, contestant.ID, chosen.Slot)
		})
	}
}

func (d *Driver) afterThinking(from, until time.Duration) time.Duration {
	return from + min(duration(d.rand.Wait(minThinkTime, maxThinkTime)), (until-from)/2)
}

// planCheers has whoever is next cheer, if that lets their own move fill the crowd's meter.
func (d *Driver) planCheers(turn contest.Performed) {
	const cheer, full = 10, 100
	position, ok := d.contest.Position()
	if !ok {
		return
	}
	contestants, order := d.contest.Contestants(), position.Order()
	for place, index := range order {
		contestant := contestants[index]
		if !d.playsFor(contestant) || d.levelOf(contestant.Entrant) == Idle {
			continue
		}
		next := place > 0 && contestants[order[place-1]].ID == turn.ID
		short := full - turn.Excitement - d.swings[contestant.ID]
		cheers := next && short > 0 && short <= cheer
		if d.rand.Float() >= d.skillOf(contestant.Entrant).Jam {
			cheers = d.rand.Float() < idleCheers
		}
		if cheers && contestant.ID != turn.ID {
			d.schedule(d.afterThinking(turn.At, turn.Until), contest.Performance, func(now time.Duration) error {
				return d.contest.Cheer(now, contestant.ID)
			})
		}
	}
}

// wrapUp brings the bots' scores forward, so that people who have finished do not wait for them.
func (d *Driver) wrapUp(now time.Duration) {
	state := d.contest.State()
	playing := func(c contest.Contestant) bool { return !c.IsBot() && c.Presence != contest.Gone && !c.Scored }
	if state.Phase != contest.Minigame || d.contest.Setup().BotsOnly || len(d.contest.Spectators()) > 0 ||
		slices.ContainsFunc(d.contest.Contestants(), playing) {
		return
	}
	for i := range d.actions {
		d.actions[i].at = min(d.actions[i].at, max(now, state.Go)+wrapUpTime)
	}
}

func (d *Driver) schedule(at time.Duration, phase contest.Phase, run func(now time.Duration) error) {
	d.actions = append(d.actions, action{at, phase, run})
	slices.SortStableFunc(d.actions, func(a, b action) int { return cmp.Compare(a.at, b.at) })
}

// playsFor reports whether a contestant is a bot, or the person in a simulation, and is still there.
func (d *Driver) playsFor(c contest.Contestant) bool {
	return (c.IsBot() || d.seat != "") && c.Presence != contest.Gone
}

func (d *Driver) played() []contest.Contestant {
	return slices.DeleteFunc(d.contest.Contestants(), func(c contest.Contestant) bool { return !d.playsFor(c) })
}

func duration(span minigames.Millis) time.Duration { return time.Duration(span) * time.Millisecond }
