package store

import (
	"fmt"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
)

// Limits on what one change may hold.
const (
	MaxPoints = 1_000_000_000
	MaxFactor = 100
	maxBytes  = 16 << 20 // of a replay or its material
	maxKey    = 500      // bytes of an id, name or board
)

// Validate returns an error wrapping ErrInvalid if the change can never be stored.
func (c Change) Validate() error {
	var v validator
	v.key("the change's id", c.ID)
	v.require(!c.At.IsZero(), "the change has no time")
	v.times(c.At)
	switch {
	case c.Visit != nil:
		v.person(*c.Visit)
	case c.Run != nil:
		v.run(c.Run)
	case c.Contest != nil:
		v.contest(c.Contest)
	case c.Series != nil:
		v.series(c.Series)
	case c.Gift != nil:
		v.named(c.Gift.To)
		v.within("points", float64(c.Gift.Points), -MaxPoints, MaxPoints)
	case c.Preferences != nil:
		v.person(c.Preferences.Player)
	case c.Mark != nil:
		v.named(c.Mark.Player)
		v.key("the flag", string(c.Mark.Flag))
		v.require(c.Mark.Flag.known(), "unknown flag %q", c.Mark.Flag)
	case c.Sanction != nil:
		v.key("the sanction's id", c.Sanction.ID)
		v.sanction(c.Sanction.Player, c.Sanction.Kind)
		v.times(c.Sanction.From, c.Sanction.Until)
	case c.Lift != nil:
		v.sanction(c.Lift.Player, c.Lift.Kind)
	case c.Report != nil:
		v.key("the report's id", c.Report.ID)
		v.person(c.Report.Reporter)
		v.person(c.Report.About)
	case c.Closure != nil:
		v.key("who closed the report", c.Closure.By)
	case c.Ignore != nil:
		v.person(c.Ignore.Player)
	case c.StaffAction != nil:
		v.key("who gave the command", c.StaffAction.By.Name)
	case c.Review != nil:
		v.review(c.Review)
	case c.Tournament != nil:
		v.tournament(c.Tournament)
	case c.DailyTry != nil:
		v.person(c.DailyTry.Player)
		v.key("the run's id", c.DailyTry.RunID)
	case c.Purchase != nil:
		v.purchase(c.Purchase)
	case c.Wear != nil:
		v.person(c.Wear.Player)
	case c.Booster != nil:
		v.within("a booster's factor", c.Booster.Factor, 1, MaxFactor)
		v.times(c.Booster.From, c.Booster.Until)
	case c.Position != nil:
		v.key("the hall", c.Position.Hall)
	default:
		v.require(false, "the change is empty")
	}
	return v.err
}

// validator remembers the first fault.
type validator struct{ err error }

func (v *validator) require(ok bool, format string, args ...any) {
	if !ok && v.err == nil {
		v.err = fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
	}
}

func (v *validator) key(what, s string) {
	v.require(s != "" && len(s) <= maxKey && utf8.ValidString(s), "%s must be 1 to %d bytes of text", what, maxKey)
}

func (v *validator) within(what string, x, least, most float64) {
	v.require(x >= least && x <= most, "%s must be %.10g to %.10g, not %.10g", what, least, most, x)
}

// times refuses those that JSON, and so the spool, cannot hold.
func (v *validator) times(all ...time.Time) {
	for _, t := range all {
		v.within("a year", float64(t.Year()), 0, 9999)
	}
}

func (v *validator) person(p Player) {
	v.require(p.ID != uuid.Nil, "player %q has no UUID", p.Name)
	v.key("a player's name", p.Name)
}

func (v *validator) named(p Player) {
	if p.ID == uuid.Nil {
		v.key("a player's name", p.Name)
	}
}

func (v *validator) sanction(p Player, kind SanctionKind) {
	v.named(p)
	v.require(slices.Contains([]SanctionKind{Ban, Mute, Warning, Kick}, kind), "unknown kind of sanction %q", kind)
}

func (v *validator) review(r *Review) {
	v.require(slices.Contains([]Verdict{Approve, Void, Reinstate}, r.Verdict), "unknown verdict %q", r.Verdict)
	if r.RunID == "" {
		v.named(r.Player)
		v.require(r.Verdict != Approve, "runs are approved one at a time")
	}
}

func (v *validator) run(r *Run) {
	v.key("the run's id", r.ID)
	v.times(r.Finished)
	v.key("the player's name", r.Player.Name)
	v.key("the game", r.Game)
	v.key("the board", r.Board)
	kinds := []RunKind{ContestRun, FreePlay, Practice, TestRun, DailyRun, RaceRun}
	v.require(slices.Contains(kinds, r.Kind), "unknown kind of run %q", r.Kind)
	v.within("the score", r.Score, 0, 1)
	v.within("a replay's size", float64(max(len(r.Replay), len(r.Material))), 0, maxBytes)
	if r.Claim != nil {
		v.within("points", float64(r.Claim.Points), 0, MaxPoints)
		v.within("the multiplier", r.Claim.Multiplier, 0, MaxFactor)
		v.deliveries(r.Claim.Deliveries)
	}
}

func (v *validator) contest(c *Contest) {
	v.key("the contest's id", c.ID)
	v.times(c.Finished)
	v.key("the hall", c.Hall)
	v.key("the category", c.Category)
	v.within("the weight", c.Weight, 0, 1)
	v.require(len(c.Standings) > 0, "the contest has no standings")
	seen := map[uuid.UUID]bool{}
	for _, s := range c.Standings {
		if !s.Bot {
			v.person(Player{s.Player, s.Name})
			v.require(!seen[s.Player], "%s is in the standings twice", s.Name)
			seen[s.Player] = true
		}
		v.within("points", float64(s.Points), 0, MaxPoints)
		v.within("the minigame score", s.Minigame, 0, 1)
		sum := s.Appeal + s.GamePoints + s.Total
		v.require(!math.IsNaN(sum) && !math.IsInf(sum, 0), "a total of %s is not a number", s.Name)
	}
	v.deliveries(c.Deliveries)
}

func (v *validator) deliveries(all []Delivery) {
	for _, d := range all {
		v.key("a delivery's id", d.ID)
		v.key("a delivery's target", d.Target)
	}
}
