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
	setup.BotsOnly, setup.Rules.Bots.Enabled, setup.Rules.Bots.FillEmptySlots = true, true, true
	d, err := NewDriver(setup, 0)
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
	var events []contest.Event
	for due, pending := d.Due(); pending; due, pending = d.Due() {
		events = append(events, d.Advance(due)...)
		if state := d.contest.State(); state.Phase == contest.Minigame && d.replays == nil {
			game, gameSetup, err := prepare(state.Game)
			if err == nil {
				err = d.play(game, gameSetup)
			}
			if err != nil {
				return nil, nil, err
			}
		}
	}
	return d.contest, events, nil
}

func (d *Driver) play(game *minigames.Definition, setup minigames.Setup) error {
	runs, err := Rehearse(game, setup, d.contest.Contestants())
	return errors.Join(err, d.StartGame(runs))
}
