package store

import (
	"crypto/rand"
	"time"

	"github.com/google/uuid"
)

// NewID returns a random id of 12 lower-case letters and digits, none of which looks like another.
func NewID() string {
	const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	var id [12]byte
	rand.Read(id[:])
	for i, b := range id {
		id[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(id[:])
}

// Change is one write. Exactly one of its pointers is set. Its JSON form is part of the spool format.
type Change struct {
	// ID identifies this write. Applying it again returns the first outcome and changes nothing.
	ID string `json:"id"`
	// At is when it happened. It is used in place of a zero Finished or From.
	At time.Time `json:"at"`

	Visit       *Player      `json:"visit,omitempty"` // a login
	Run         *Run         `json:"run,omitempty"`
	Contest     *Contest     `json:"contest,omitempty"`
	Series      *Series      `json:"series,omitempty"`
	Gift        *Gift        `json:"gift,omitempty"`
	Preferences *Preferences `json:"preferences,omitempty"`
	Mark        *Mark        `json:"mark,omitempty"`
	Booster     *Booster     `json:"booster,omitempty"`
	Position    *Position    `json:"position,omitempty"`

	Sanction    *Sanction    `json:"sanction,omitempty"`
	Lift        *Lift        `json:"lift,omitempty"`
	Report      *Report      `json:"report,omitempty"`
	Closure     *Closure     `json:"closure,omitempty"`
	Ignore      *Ignore      `json:"ignore,omitempty"`
	StaffAction *StaffAction `json:"staff_action,omitempty"`
	Review      *Review      `json:"review,omitempty"`

	Tournament *Tournament `json:"tournament,omitempty"`
	DailyTry   *DailyTry   `json:"daily_try,omitempty"`

	Purchase *Purchase `json:"purchase,omitempty"`
	Wear     *Wear     `json:"wear,omitempty"`
}

// Player identifies a person. Where an admin names someone, ID may be zero and Name is looked up.
type Player struct {
	ID   uuid.UUID `json:"uuid,omitzero"`
	Name string    `json:"name"`
}

// RunKind says why a run was played.
type RunKind string

// The kinds of run. Tests are on no leaderboard, and daily runs only on [Store.DailyLeaders]. Only free play and daily
// runs can be paid.
const (
	ContestRun RunKind = "contest"
	FreePlay   RunKind = "free"
	Practice   RunKind = "practice"
	TestRun    RunKind = "test"
	DailyRun   RunKind = "daily"
	// RaceRun was played on a ghost's seed, and counts for nothing.
	RaceRun RunKind = "race"
)

// Run is a finished game, to be stored.
type Run struct {
	ID     string `json:"id"`     // from NewID
	Player Player `json:"player"` // a zero ID is a bot, whose run is kept only as a replay
	Game   string `json:"game"`
	// Board is equal for runs that may be compared: same game, settings, band and chart.
	Board string `json:"board"`
	// BoardLabel describes the board to people, such as "contest_rhythm.nbs, medium".
	BoardLabel string        `json:"board_label,omitempty"`
	Kind       RunKind       `json:"kind"`
	Score      float64       `json:"score"`  // 0 to 1
	Points     int           `json:"points"` // the game's own
	Duration   time.Duration `json:"duration_ns"`
	Won        bool          `json:"won,omitempty"`
	// TieBreakMS orders runs of equal score and points, least first. It is nil where their durations do.
	TieBreakMS *int `json:"tie_break_ms,omitempty"`
	// Refused is why the run failed its check, if it did. It is then kept, but counts for nothing.
	Refused  string    `json:"refused,omitempty"`
	Hash     string    `json:"hash"` // of the events, in hex
	Replay   []byte    `json:"replay"`
	Material []byte    `json:"material,omitempty"` // a chart or word list, stored once per SHA-256
	Finished time.Time `json:"finished,omitzero"`
	Claim    *Claim    `json:"claim,omitempty"`
	Training *Training `json:"training,omitempty"`
	// Suspicion, if set, holds a run that would count. It then earns nothing until staff approve it.
	Suspicion *Suspicion `json:"suspicion,omitempty"`
}

// Claim asks for an arcade win to be paid or, with Points alone, a daily run.
type Claim struct {
	Points     int64      `json:"points"`               // before any multiplier
	DailyLimit int        `json:"daily_limit"`          // paid wins of this game per day
	Multiplier float64    `json:"multiplier,omitempty"` // the player's VIP multiplier, or 0
	Deliveries []Delivery `json:"deliveries,omitempty"` // queued only if the win is paid
}

// Contest is a finished contest, both as it is stored and as it is read back.
type Contest struct {
	ID         string     `json:"id"` // from NewID
	Hall       string     `json:"hall"`
	Category   string     `json:"category"`
	Rank       string     `json:"rank"` // normal, super, hyper or master
	Game       string     `json:"game"` // empty if none was played
	Weight     float64    `json:"weight"`
	Finished   time.Time  `json:"finished,omitzero"`
	Standings  []Standing `json:"standings"`
	Deliveries []Delivery `json:"deliveries,omitempty"` // not read back
	// DailyLimit, if set, is how many of a player's contests in a day earn points and rewards. It is not read back.
	DailyLimit *int `json:"daily_limit,omitempty"`
}

// Standing is one contestant's result.
type Standing struct {
	Name       string    `json:"name"`
	Player     uuid.UUID `json:"uuid,omitzero"` // zero for a bot
	Bot        bool      `json:"bot"`
	Place      int       `json:"place"` // from 1; ties share a place
	Partner    string    `json:"partner"`
	Appeal     float64   `json:"appeal"` // votes included
	Votes      int       `json:"votes"`
	Minigame   float64   `json:"minigame"`        // 0 to 1
	GamePoints float64   `json:"minigame_points"` // what the minigame added to the total
	Total      float64   `json:"total"`
	Skipped    bool      `json:"skipped"`
	// Left says that they left before the end. That earns no achievement, and uses none of the daily limit.
	Left  bool   `json:"left,omitempty"`
	RunID string `json:"run,omitempty"`
	// Points and Ribbon are the prizes. Bots get neither, whatever these say.
	Points int64 `json:"points"`
	Ribbon bool  `json:"ribbon"`
	// Void says that staff have taken back the win and the prizes. It is only read back.
	Void bool `json:"void,omitempty"`
	// Held says that their run waits for staff. It is only read back.
	Held bool `json:"held,omitempty"`
	// Turns are read back only by [Store.Contest]. The first release kept none.
	Turns []Turn `json:"turns,omitempty"`
}

// Gift is an admin's change to a balance. A negative one takes at most what the player has.
type Gift struct {
	To     Player `json:"to"`
	Points int64  `json:"points"`
	By     string `json:"by"`
	Note   string `json:"note,omitempty"`
}

// Preferences changes a player's choices. Nil fields stay as they are.
type Preferences struct {
	Player       Player  `json:"player"`
	Partner      *string `json:"partner,omitempty"`
	OffsetMS     *int    `json:"offset_ms,omitempty"`
	ClearOffset  bool    `json:"clear_offset,omitempty"`
	MusicMuted   *bool   `json:"music_muted,omitempty"`
	PrefersBoard *bool   `json:"prefers_board,omitempty"`
	ScrollSpeed  *int    `json:"scroll_speed,omitempty"`

	PartnerEdit *PartnerEdit `json:"partner_edit,omitempty"`
	// UnnamePartners clears the names of all of the player's partners.
	UnnamePartners bool `json:"unname_partners,omitempty"`
}

// Flag is a status that admins give a player, such as op.
type Flag string

// The flags.
const (
	Op      Flag = "op"
	VIP     Flag = "vip"
	Allowed Flag = "allow"
)

// Mark sets or clears a flag.
// If it names someone who has never joined, it moves to their UUID at their first login.
type Mark struct {
	Player Player `json:"player"`
	Flag   Flag   `json:"flag"`
	On     bool   `json:"on"`
	Reason string `json:"reason,omitempty"`
	By     string `json:"by,omitempty"`
}

// Booster multiplies the pay of arcade wins finished from From up to Until.
// It replaces the earlier booster of the same player, so a factor of 1 ends one.
type Booster struct {
	Player Player    `json:"player,omitzero"` // zero for everyone
	Factor float64   `json:"factor"`
	From   time.Time `json:"from,omitzero"`
	Until  time.Time `json:"until"`
	By     string    `json:"by,omitempty"`
}

// Position is a hall's counter for sequential game selection.
type Position struct {
	Hall string `json:"hall"`
	Next int    `json:"next"`
}

// Outcome is what a change did.
type Outcome struct {
	// Err is set if this change can never be stored. It wraps ErrInvalid or ErrNotFound.
	Err error `json:"-"`
	// Repeat reports that another change had already stored this run or contest. Credits are what that one earned.
	Repeat bool `json:"-"`
	// Unchanged reports that a mark cleared a flag which was not set.
	Unchanged bool `json:"unchanged,omitempty"`
	// Rated reports that a series changed its players' ratings.
	Rated bool `json:"rated,omitempty"`
	// Daily is set if a try of the daily challenge was granted, and counts it.
	Daily *DailyStatus `json:"daily,omitempty"`
	// Declined is set for a purchase that was not made.
	Declined Declined `json:"declined,omitempty"`
	// Credits has an entry for each person in a run, contest, gift, review or finished tournament.
	Credits  []Credit `json:"credits,omitempty"`
	Reviewed Reviewed `json:"reviewed,omitzero"`
}

// For returns a player's credit, or a zero one.
func (o Outcome) For(player uuid.UUID) Credit {
	for _, c := range o.Credits {
		if c.Player.ID == player {
			return c
		}
	}
	return Credit{}
}

// Unpaid is why a claim was not paid.
type Unpaid string

// The reasons for not paying a claim.
const (
	DailyLimitReached Unpaid = "daily_limit"
	NotEligible       Unpaid = "not_eligible" // lost, refused, or not free play
)

// Credit is what one player earned by a change.
type Credit struct {
	Player       Player        `json:"player"`
	Points       int64         `json:"points,omitempty"`
	Multiplier   float64       `json:"multiplier,omitempty"` // the one applied to a paid claim
	Unpaid       Unpaid        `json:"unpaid,omitempty"`
	Balance      int64         `json:"balance,omitempty"`
	PaidWins     int           `json:"paid_wins,omitempty"` // of this game on the run's day, if it had a claim
	PersonalBest bool          `json:"personal_best,omitempty"`
	Record       bool          `json:"record,omitempty"`     // now the best run on its board
	NewRibbon    bool          `json:"new_ribbon,omitempty"` // their first of this category and rank
	Achievements []Achievement `json:"achievements,omitempty"`
	Trained      int           `json:"trained,omitempty"` // the points that a run added to its partner
	// Medals pay on top of Points.
	Medals []Award `json:"medals,omitempty"`
}

// Delivery is a reward to be sent to another service. Package rewards builds and sends them.
type Delivery struct {
	ID     string    `json:"id"`
	Kind   string    `json:"kind"`
	Target string    `json:"target"` // a name from the config, never an address or a secret
	Player uuid.UUID `json:"uuid,omitzero"`
	Body   string    `json:"body"`
	// Repeatable allows another attempt when the outcome of one is unknown.
	Repeatable bool `json:"repeatable,omitempty"`
	// Parked has it enter the outbox in that state. It is not read back.
	Parked bool `json:"parked,omitempty"`
}
