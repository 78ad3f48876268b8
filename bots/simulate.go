package bots

import (
	"errors"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// Simulate runs a contest of bots alone to its end, whatever the rules say about bots. The entrants, if any, go first,
// and recruits fill the other places. prepare gives the definition and setup of the game that is chosen.
// It returns the finished contest and every event, timed from 0. An error of [Play], such as a game's panic, ends it.
func Simulate(
	setup contest.Setup, prepare func(game string) (*minigames.Definition, minigames.Setup, error),
	entrants ...contest.Entrant,
) (*contest.Contest, []contest.Event, error) {
	d, err := newSimulation(setup)
	if err != nil {
		return nil, nil, err
	}
	for _, entrant := range entrants {
		if !entrant.IsBot() {
			return nil, nil, errors.New("only bots can enter a simulated contest")
		}
		if err := d.contest.Enter(0, entrant); err != nil {
			return nil, nil, err
		}
	}
	events, err := d.runToEnd(prepare)
	if err != nil {
		return nil, nil, err
	}
	return d.contest, events, nil
}

func newSimulation(setup contest.Setup) (*Driver, error) {
	setup.BotsOnly, setup.Rules.Bots.Enabled, setup.Rules.Bots.FillEmptySlots = true, true, true
	return NewDriver(setup, 0)
}

func (d *Driver) runToEnd(
	prepare func(game string) (*minigames.Definition, minigames.Setup, error),
) (events []contest.Event, err error) {
	for due, pending := d.Due(); pending; due, pending = d.Due() {
		events = append(events, d.Advance(due)...)
		if state := d.contest.State(); state.Phase == contest.Minigame && d.replays == nil {
			game, gameSetup, err := prepare(state.Game)
			if err == nil {
				err = d.play(game, gameSetup)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return events, nil
}

func (d *Driver) play(game *minigames.Definition, setup minigames.Setup) error {
	contestants := d.played()
	for i, c := range contestants {
		contestants[i].Bot = contest.Difficulty(d.levelOf(c.Entrant))
	}
	runs, err := Rehearse(game, setup, contestants)
	return errors.Join(err, d.StartGame(runs))
}
