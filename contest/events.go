package contest

import "time"

// Phase is a stage of a contest.
type Phase int

// The phases, in order. MoveSelection and Performance come once a round, GameVote only with PlayerChoice, Minigame
// unless selection is Disabled, and Judging only with a spectator or with two people. With [Setup.GameOnly] there is
// nothing between Introduction and GameVote, and no Judging.
const (
	Registration Phase = iota
	Introduction
	Presentation
	MoveSelection
	Performance
	GameVote
	Minigame
	Judging
	Results
	Over
)

// String returns the phase's id, such as move-selection.
func (p Phase) String() string {
	return nameOf(int(p), "registration", "introduction", "presentation", "move-selection", "performance", "game-vote",
		"minigame", "judging", "results", "over")
}

// Ending is why a contest is over.
type Ending string

// The endings. Only a Finished contest has standings.
const (
	Finished  Ending = "finished"
	TooFew    Ending = "too-few"   // registration closed below the minimum
	Abandoned Ending = "abandoned" // no person was left
	Cancelled Ending = "cancelled"
)

// Presence is whether a contestant is there.
type Presence int

// A contestant is Present, Away while a dropped connection may still return, or Gone for good.
const (
	Present Presence = iota
	Away
	Gone
)

// Event is something that happened, for the caller to show: one of the types of this package that embed [Moment].
type Event interface {
	When() time.Duration
}

// Moment is the time of an event.
type Moment struct{ At time.Duration }

// When returns the event's time.
func (m Moment) When() time.Duration { return m.At }

// PhaseBegan opens each phase.
type PhaseBegan struct {
	Moment
	Phase    Phase
	Round    int           // from 1; 0 before the first
	Deadline time.Duration // the latest that the phase can end
	Ending   Ending        // set with Over
}

// Entered reports a new contestant, which may be a bot that filled an empty place.
type Entered struct {
	Moment
	Entrant Entrant
}

// PresenceChanged reports a contestant who dropped, rejoined, left or stayed away or idle too long.
type PresenceChanged struct {
	Moment
	ID       string
	Presence Presence
}

// Spotlight presents one contestant's partner.
type Spotlight struct {
	Moment
	ID    string
	Until time.Duration
}

// Performed is one turn of the appeal.
type Performed struct {
	Moment
	ID         string
	Round      int
	Until      time.Duration
	Move       Move // zero when TimedOut
	TimedOut   bool // no move was picked
	Score      Breakdown
	Jammed     string // whom the move jammed, if anyone
	Jam        int    // what they lost to the performer, or if negative won by guarding
	Appeal     int    // the performer's sum so far
	Excitement int    // after the turn
	Swing      int    // how far the move took the excitement
	Filled     bool   // the move filled the crowd's meter, which then emptied
}

// Cheered reports a contestant's first cheer in a rival's turn.
type Cheered struct {
	Moment
	ID         string
	Excitement int
}

// GameChosen names the minigame. The Minigame phase begins at the same moment.
type GameChosen struct {
	Moment
	Game  string
	Go    time.Duration
	Votes map[string]int // by game id, with PlayerChoice
	Drawn bool           // the vote was tied, and the game drawn among the tied
}

// Scored reports one contestant's minigame score.
type Scored struct {
	Moment
	GameResult
}

// GameEnded ranks the minigame, best first. The phase then lasts until Until.
type GameEnded struct {
	Moment
	Results []GameResult
	Until   time.Duration
}

// Decided gives the final standings, best first. The Results phase begins at the same moment.
type Decided struct {
	Moment
	Standings []Standing
}
