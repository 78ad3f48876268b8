package minigames

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// Skill bands. Higher is more lenient.
const (
	DefaultBand = 3
	MaxBand     = 6
)

// Setup is everything, apart from the inputs, that decides a run.
type Setup struct {
	Seed     uint32
	Band     int
	Settings Settings
	// Contest limits an arcade game to 60 s. Other games ignore it.
	Contest bool
	// Rules is the version of the rules to play by; 0 means the newest. A game whose rules
	// change keeps the old behaviour for the old number, so that stored runs still verify.
	Rules int
	// Chart is the notes to hit, in time order, for a game that is [Definition.Charted].
	Chart []Note
	// Words replaces the game's [Definition.Words].
	Words []string

	// Title names the chart's song, and ScrollSpeed multiplies how fast its notes fall; 0 means 1. They change only
	// the picture, so they are not stored and have no part in the leaderboard.
	Title       string
	ScrollSpeed float64
}

// Note is one note of a chart.
type Note struct {
	At   Millis
	Lane int
	// Hold is how long its key must stay down; 0 for a tap. No other note of the lane may lie in that time.
	Hold Millis
}

// complete checks a setup, fills in its defaults and drops what the game has no use for.
func (d *Definition) complete(setup Setup) (_ Setup, err error) {
	defer d.recoverInto(&err)
	settings, err := d.Configure(setup.Settings)
	if err != nil {
		return setup, err
	}
	setup.Settings = settings
	setup.Contest = setup.Contest && d.Family == Arcade
	if setup.Rules == 0 {
		setup.Rules = d.Rules
	}
	if !d.Charted {
		setup.Chart = nil
	}
	if d.Words == nil {
		setup.Words = nil
	} else if len(setup.Words) == 0 {
		setup.Words = d.Words()
	}
	switch {
	case setup.Band < 0 || setup.Band > MaxBand:
		return setup, fmt.Errorf("the band is %d; use 0 to %d", setup.Band, MaxBand)
	case setup.Rules < 1 || setup.Rules > d.Rules:
		return setup, fmt.Errorf("%s has no rules version %d; a newer contesthall may have it", d.ID, setup.Rules)
	case d.Charted && len(setup.Chart) == 0:
		return setup, fmt.Errorf("%s needs a chart with notes", d.ID)
	case !slices.IsSortedFunc(setup.Chart, func(a, b Note) int { return int(a.At - b.At) }):
		return setup, fmt.Errorf("the chart for %s is not in time order", d.ID)
	}
	return setup, nil
}

// Board names the leaderboard of a setup. Runs share one when only their seeds differ.
func (d *Definition) Board(setup Setup) (string, error) {
	setup, err := d.complete(setup)
	if err != nil {
		return "", err
	}
	setup.Seed = 0
	for _, setting := range d.Settings {
		if setting.Added && setup.Settings[setting.Key] == setting.Default {
			delete(setup.Settings, setting.Key)
		}
	}
	sum := sha256.Sum256(appendSetup(nil, d.ID, setup))
	return d.ID + "-" + hex.EncodeToString(sum[:8]), nil
}
