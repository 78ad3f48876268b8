package directory

import (
	"cmp"
	"errors"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// ErrClosed says that the server is closing.
var ErrClosed = errors.New("the server is closing")

// SeriesMatch is what a match knows of its duel, cup or tournament. Any goroutine may call its functions.
type SeriesMatch struct {
	// Kind is duel, cup or tournament. The message series.KIND names it.
	Kind string
	// Continuous says that the same players go from each match straight on to the next, and are competing in between.
	Continuous bool
	// Table is how the series stands now. A change makes a new one.
	Table func() *Table
	// GaveUp hears of a contestant who has asked to leave.
	GaveUp func(id string)
}

// Table is the standings of a series, as its matches show them.
type Table struct {
	Title entity.Words
	// Progress, if set, says how far the series has come.
	Progress entity.Words
	// Rows are best first.
	Rows []TableRow
	// Final says that the series is over, and asks for a podium.
	Final bool
	// Again, if set, is the command that asks for another such series, without its slash.
	Again string
}

// TableRow is one entrant's standing.
type TableRow struct {
	contest.Entrant
	Place, Points int
}

// Names fills a message's {hall}, {category} and {rank}. A match of a series has its kind in place of the last two.
func (r MatchRequest) Names() []lang.Arg {
	if r.Series == nil || !r.GameOnly {
		return r.Contest.Names()
	}
	kind := lang.Nested("category", "series."+r.Series.Kind, r.Series.Kind)
	return []lang.Arg{messages.Hall(r.Hall), kind, lang.Nested("rank", "series.match", "")}
}

// WithRules is the same contest under other rules.
func (c Contest) WithRules(rules contest.Rules) Contest {
	hall := *c.Hall
	hall.Rules, c.Hall = rules, &hall
	return c
}

// GameContest is for a GameOnly match in a hall or, with nil, in the first. Of several games, the contestants vote for
// one. The caller may change its Hall.Rules, which are a copy.
func GameContest(snapshot *content.Snapshot, hall *config.Hall, games ...string) Contest {
	hall = cmp.Or(hall, &snapshot.Config.Halls[0])
	rules := contest.DefaultRules()
	rules.Pool, rules.Selection, rules.AllowSkip = games, contest.Random, false
	if len(games) > 1 {
		rules.Selection = contest.PlayerChoice
	}
	rules.Bots = contest.BotRules{Enabled: true}
	rules.Times.Introduction, rules.Times.GameVote, rules.Times.GameResults = 0, 6*time.Second, 3*time.Second
	return Contest{Content: snapshot, Hall: hall, Category: hall.Categories[0]}.WithRules(rules)
}

// Closed reports whether the server is closing.
func (d *Directory) Closed() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.closed
}

// Call takes a player to the match in a room as a contestant, and out of the queue. It does nothing once that match
// has stopped taking entries.
func (d *Directory) Call(p *room.Player, r *room.Room) {
	d.mu.Lock()
	e := d.rooms[r]
	if e == nil || e.summary.Phase != contest.Registration {
		d.mu.Unlock()
		return
	}
	d.unqueue(p)
	transfer := e.reserve(room.Arrival{Purpose: room.Compete})
	d.mu.Unlock()
	p.MoveTo(transfer)
}
