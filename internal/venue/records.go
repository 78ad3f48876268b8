package venue

import (
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

// record is a finished run as the store keeps it.
func (g *guest) record(prepared content.Prepared, run *minigames.Run, kind store.RunKind) store.Run {
	result := run.Result()
	replay, material := run.Replay().Encode()
	return store.Run{
		ID: store.NewID(), Player: g.profile.Player, Game: prepared.Game.ID, Board: prepared.Board, BoardLabel: prepared.Label, Kind: kind,
		Score: result.Score, Points: result.Points, Duration: time.Duration(result.Duration) * time.Millisecond,
		Won: result.Won, Refused: result.Refused, Hash: run.Hash(), Replay: replay, Material: material, Finished: time.Now(),
	}
}

// saveRun stores a run, and tells the guest what it earned once that is committed: in chat, and on the board if it is still up.
func (g *guest) saveRun(record store.Run, at *station.Station) {
	note := func(label minigames.Label) { at.Results.Notes = append(at.Results.Notes, label) }
	g.Tell("run.finished", show.GameID(record.Game), lang.Percent("score", record.Score), lang.Int("points", record.Points))
	switch {
	case record.Refused != "":
		g.venue.log.Warn("run refused", "player", g.Name(), "game", record.Game, "run", record.ID, "reason", record.Refused)
		g.Tell("run.refused")
		note(minigames.Say("refused"))
	case record.Kind == store.Practice || record.Kind == store.TestRun:
		note(minigames.Say("unpaid"))
	}
	g.venue.keeper.SaveRun(record, g.onceStored(func(credit store.Credit) {
		g.noteRun(record, credit)
		if credit.Points > 0 {
			note(minigames.Say("earned").With("points", int(credit.Points)).WithText("currency", g.Say(g.venue.currencyKey()).String()))
		}
		if credit.Unpaid == store.DailyLimitReached {
			g.Tell("run.limit")
		}
		if credit.Record {
			note(minigames.Say("record"))
			g.Tell("run.record")
		} else if credit.PersonalBest {
			note(minigames.Say("best"))
			g.Tell("run.best")
		}
	}))
}

// onceStored is the keeper's callback for a result of the guest's. Only after the commit
// does it say what they earned, and then run stored on their room's goroutine.
func (g *guest) onceStored(stored func(store.Credit)) queue.Done {
	id := g.profile.ID
	return func(result queue.Result) {
		g.post(func() {
			switch {
			case result.InMemory:
				g.Tell("store.in-memory")
			case result.Pending:
				g.Tell("store.pending")
			case result.Err != nil:
				g.Tell("store.failed")
			default:
				credit := result.For(id)
				g.announce(credit)
				stored(credit)
				g.redress()
			}
		})
	}
}

func (g *guest) announce(credit store.Credit) {
	if credit.Points > 0 {
		g.profile.Balance = credit.Balance
		key := "points.earned"
		if credit.Multiplier > 1 {
			key = "points.earned-boosted"
		}
		g.Tell(key, lang.Int("points", credit.Points), g.venue.currency(), lang.Int("balance", credit.Balance), show.Decimal("factor", credit.Multiplier))
	}
	for _, achievement := range credit.Achievements {
		g.Tell("achievement.earned", achievementName(achievement))
		g.Ears.Play("ui.toast.challenge_complete", 1)
	}
	if g.profile.Fallback {
		g.reloadProfile()
	}
}

func achievementName(a store.Achievement) lang.Arg {
	return lang.Nested("achievement", "achievement."+string(a), string(a))
}

// reloadProfile replaces the stand-in that a guest got while the database was away.
func (g *guest) reloadProfile() {
	_ = g.venue.keeper.Profile(g.profile.ID, func(profile store.Profile, err error) {
		if err == nil {
			g.post(func() {
				g.profile = profile
				g.refresh()
			})
		}
	}) // If the keeper is busy, the guest's next result tries again.
}

// noteRun keeps the guest's profile in step with a stored run, which saves reading it again.
func (g *guest) noteRun(record store.Run, credit store.Credit) {
	if record.Kind == store.TestRun || record.Refused != "" {
		return
	}
	stats := g.profile.Boards[record.Board]
	stats.Plays++
	stats.Recent = append(stats.Recent[max(0, len(stats.Recent)+1-contest.ExpectedRuns):], record.Score)
	if credit.PersonalBest {
		stats.Best = store.Best{RunID: record.ID, Score: record.Score, Points: record.Points, DurationMS: record.Duration.Milliseconds()}
	}
	g.profile.Boards[record.Board] = stats
	if record.Claim != nil {
		if day := store.DayOf(record.Finished); day != g.profile.Day {
			g.profile.Day, g.profile.PaidWins = day, map[string]int{}
		}
		g.profile.PaidWins[record.Game] = credit.PaidWins
	}
}

// prefer stores a change to the guest's own choices.
func (g *guest) prefer(preferences store.Preferences) {
	preferences.Player = g.profile.Player
	g.venue.keeper.SavePreferences(preferences, nil)
}

func (v *Venue) currencyKey() string {
	if v.options.Demo {
		return "currency.demo"
	}
	return "currency.points"
}

// currency fills {currency}.
func (v *Venue) currency() lang.Arg { return lang.Nested("currency", v.currencyKey(), "") }
