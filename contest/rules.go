package contest

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Limits that no hall can raise.
const (
	MaxContestants = 8
	MaxSpectators  = 20
	MaxRounds      = 20
	MaxCombo       = 3.0
)

// The launch sequence: GO comes this long after the minigame phase begins.
const (
	ExplainerTime = 5 * time.Second
	CountdownTime = 3 * time.Second
)

// RejoinTime is how long a dropped player's place is kept.
const RejoinTime = 60 * time.Second

// Rules are one hall's settings. Start from [DefaultRules].
type Rules struct {
	MinContestants int
	MaxContestants int
	Rounds         int
	Times          Times
	Bots           BotRules

	Selection   SelectionMode
	Pool        []string          // game ids
	Mapping     map[string]string // category id to game id; see [Rules.MappedGame]
	ScoreWeight float64           // 0 to 1; see [Total]
	AllowSkip   bool
	SkipPenalty float64 // 0 to 1

	Combo      float64 // a follow-up's multiplier, 1 to MaxCombo
	JamShare   float64 // the part of the previous performer's turn that a jam takes, 0 to 1
	CrowdBonus float64 // what filling the crowd's meter pays, as a part of 100 points
}

// Times are the lengths of the phases. Those that wait for players end early once all have acted.
type Times struct {
	Registration  time.Duration
	Introduction  time.Duration
	Presentation  time.Duration // shared among the contestants
	MoveSelection time.Duration
	Turn          time.Duration
	GameVote      time.Duration
	GameLimit     time.Duration // from GO; a guard against a score that never comes
	GameResults   time.Duration
	Judging       time.Duration
	Results       time.Duration
}

// BotRules say whether and how bots take part.
type BotRules struct {
	Enabled        bool
	FillEmptySlots bool
	Difficulty     Difficulty // empty: by rank
}

// SelectionMode says how a contest's minigame is chosen.
type SelectionMode string

// The selection modes.
const (
	CategoryBased SelectionMode = "category_based"
	Random        SelectionMode = "random"
	Sequential    SelectionMode = "sequential"
	PlayerChoice  SelectionMode = "player_choice"
	Disabled      SelectionMode = "disabled"
)

// SelectionModes returns every mode, the default first.
func SelectionModes() []SelectionMode {
	return []SelectionMode{CategoryBased, Random, Sequential, PlayerChoice, Disabled}
}

// DefaultRules returns a fresh copy of the rules of a hall that sets nothing.
func DefaultRules() Rules {
	return Rules{
		MinContestants: 2,
		MaxContestants: 4,
		Rounds:         4,
		Times: Times{
			Registration:  15 * time.Second,
			Introduction:  3 * time.Second,
			Presentation:  4 * time.Second,
			MoveSelection: 20 * time.Second,
			Turn:          2500 * time.Millisecond,
			GameVote:      10 * time.Second,
			GameLimit:     30 * time.Minute,
			GameResults:   4 * time.Second,
			Judging:       12 * time.Second,
			Results:       12 * time.Second,
		},
		Bots:      BotRules{Enabled: true, FillEmptySlots: true},
		Selection: CategoryBased,
		Pool:      []string{"rhythm", "timing", "wave", "sequence", "balance"},
		Mapping: map[string]string{
			"cool": "rhythm", "beauty": "timing", "cute": "wave", "clever": "sequence", "tough": "balance",
		},
		ScoreWeight: 0.2,
		AllowSkip:   true,
		SkipPenalty: 0.5,
		Combo:       2,
		JamShare:    0.4,
		CrowdBonus:  0.4,
	}
}

// MappedGame returns a category's game: its entry in Mapping, or else the default entry. A hall's own category with
// neither takes the game of its first related category that has one, or else the first of the pool.
func (r Rules) MappedGame(category Category) string {
	defaults := DefaultRules()
	for _, id := range append([]string{category.ID}, category.Related...) {
		for _, mapping := range []map[string]string{r.Mapping, defaults.Mapping} {
			if game := mapping[id]; game != "" {
				return game
			}
		}
	}
	return slices.Concat(r.Pool, defaults.Pool)[0]
}

// Check returns every fault in the rules, joined, or nil. It does not know which game ids exist.
func (r Rules) Check() error {
	t := r.Times
	var faults faultList
	faults.within("the most contestants", float64(r.MaxContestants), 1, MaxContestants)
	faults.within("the fewest contestants", float64(r.MinContestants), 1, float64(max(r.MaxContestants, 1)))
	faults.within("rounds", float64(r.Rounds), 1, MaxRounds)
	faults.within("the score weight", r.ScoreWeight, 0, 1)
	faults.within("the skip penalty", r.SkipPenalty, 0, 1)
	faults.within("the combo multiplier", r.Combo, 1, MaxCombo)
	faults.within("the jam share", r.JamShare, 0, 1)
	faults.within("the crowd bonus", r.CrowdBonus, 0, 1)
	faults.require(min(t.Registration, t.Introduction, t.Presentation, t.MoveSelection, t.Turn, t.GameVote, t.GameLimit,
		t.GameResults, t.Judging, t.Results) >= 0, "a phase's time cannot be negative")
	faults.require(r.Bots.Difficulty == "" || r.Bots.Difficulty.known(),
		"bot difficulty %q is not one of %v", r.Bots.Difficulty, Difficulties())
	faults.require(slices.Contains(SelectionModes(), r.Selection),
		"selection mode %q is not one of %v", r.Selection, SelectionModes())
	faults.require(len(r.Pool) > 0 || r.Selection == CategoryBased || r.Selection == Disabled,
		"selection mode %s needs at least one game in the pool", r.Selection)
	return errors.Join(faults...)
}

type faultList []error

func (f *faultList) require(holds bool, format string, values ...any) {
	if !holds {
		*f = append(*f, fmt.Errorf(format, values...))
	}
}

func (f *faultList) within(what string, value, least, most float64) {
	f.require(value >= least && value <= most, "%s is %v; use %v to %v", what, value, least, most)
}
