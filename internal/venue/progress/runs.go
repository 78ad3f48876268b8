package progress

import (
	"errors"
	"fmt"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/audit"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/medals"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// overtime is how much longer than its limit a run may take by the server's clock: 65 s for a game of a minute.
const overtime = 5 * time.Second

// NewRecord is a player's finished run as the store keeps it.
func NewRecord(p *room.Player, prepared content.Prepared, run *minigames.Run, kind store.RunKind) store.Run {
	result := run.Result()
	replay, material := run.Replay().Encode()
	var tieBreak *int
	if prepared.Game.TieBreak != minigames.ByTime && result.Score > 0 {
		tieBreak = new(int(result.MeanError()))
	}
	return store.Run{
		ID: store.NewID(), Player: p.Profile.Player, Kind: kind, Finished: time.Now(),
		Game: prepared.Game.ID, Board: prepared.Board, BoardLabel: prepared.Label,
		Score: result.Score, Points: result.Points, Won: result.Won, Refused: result.Refused,
		Duration: time.Duration(result.Duration) * time.Millisecond, TieBreakMS: tieBreak,
		Hash: run.Hash(), Replay: replay, Material: material,
	}
}

// CheckWin marks the record of an arcade win as refused, or else asks for it to be paid. Took is how long the run
// lasted by the server's clock. Practice is checked too, since it counts for the leaderboards. The only error is the
// game's panic.
func CheckWin(p *room.Player, record *store.Run, run *minigames.Run, games *config.Games, took time.Duration) error {
	rules := games.ByID[record.Game]
	_, longest := run.Length()
	limit, rounded := time.Duration(longest)*time.Millisecond+overtime, took.Round(time.Millisecond)
	err := audit.Verify(p.Env.Content().Games, audit.Claim{
		Game: record.Game, Replay: record.Replay, Material: record.Material,
		Score: record.Score, Points: record.Points, Hash: record.Hash,
	})
	switch {
	case errors.As(err, new(*minigames.PanicError)):
		return err
	case err != nil:
		record.Refused = err.Error()
	case took < rules.ShortestGame:
		record.Refused = fmt.Sprintf("won in %v, under the shortest game of %v", rounded, rules.ShortestGame)
	case took > limit:
		record.Refused = fmt.Sprintf("lasted %v, over the limit of %v", rounded, limit)
	case record.Kind == store.FreePlay:
		record.Claim = &store.Claim{Points: int64(rules.Points), DailyLimit: rules.DailyWins}
		rewarded := *record
		rewarded.Player.Name = p.NetworkName()
		record.Claim.Deliveries = rewards.ForWin(RewardRules(rules.Rewards, true), rewarded)
		if p.Can(room.EarnAsVIP) {
			record.Claim.Multiplier = games.VIPMultiplier
		}
	}
	return nil
}

// suspicion is why no person could have played a run that would count, or nil.
func suspicion(env *room.Env, record store.Run) *store.Suspicion {
	if !record.Ranked() || record.Score == 0 {
		return nil
	}
	finding, err := audit.Judge(env.Content().Games, record.Replay, record.Material)
	if err != nil {
		env.Log.Warn("a run cannot be judged", "run", record.ID, "game", record.Game, "error", err)
	}
	if finding == (audit.Finding{}) {
		return nil
	}
	env.Log.Warn("run held", "player", record.Player.Name, "game", record.Game, "run", record.ID,
		"sign", finding.Sign, "figure", finding.Figure)
	return &store.Suspicion{Sign: string(finding.Sign), Figure: finding.Figure}
}

// SaveRun stores a run, and holds it for staff if it looks scripted. Once that is committed it tells the player what
// they earned, in chat and on the results.
func SaveRun(p *room.Player, record store.Run, results *screens.Results) {
	record.Suspicion = suspicion(p.Env, record)
	if best := p.Profile.Boards[record.Board].Best; best.RunID != "" {
		results.Best = &screens.Best{
			Percent: lang.WholePercent(best.Score), Points: best.Points, MeanErrorMS: best.TieBreakMS,
		}
	}
	note := func(label minigames.Label) { results.Notes = append(results.Notes, label) }
	finished := p.Say("run.finished",
		messages.GameID(record.Game), lang.Percent("score", record.Score), lang.Int("points", record.Points))
	game := p.Env.Content().Games.Find(record.Game)
	if record.TieBreakMS != nil {
		finished = text.Join(finished, text.Plain(" "), p.Say(tieBreakMessage(game, *record.TieBreakMS)))
	}
	if !game.Charted && record.Kind != store.TestRun && !p.Competing() {
		finished = text.Join(finished, RaceButton(p, game.ID, "button.ghosts"))
	}
	p.Chat(finished)
	switch {
	case record.Refused != "":
		p.Env.Log.Warn("run refused",
			"player", p.Name(), "game", record.Game, "run", record.ID, "reason", record.Refused)
		p.Tell("run.refused")
		note(minigames.Say("refused"))
	case record.Held():
		p.Tell("run.held")
		note(minigames.Say("held"))
	case record.Kind == store.RaceRun:
		note(minigames.Say("race-unranked"))
	case record.Kind == store.Practice && medalsAreOn(p.Env):
		note(minigames.Say("only-medals"))
	case record.Kind == store.Practice || record.Kind == store.TestRun:
		note(minigames.Say("unpaid"))
	}
	tell := onceStored(p, func(credit store.Credit) {
		addToProfile(&p.Profile, record, credit, p.Env.Storage.Calendar())
		if words := medalNote(p, record, credit); words != nil {
			note(minigames.Label{Literal: words.String()})
		}
		if credit.Points > 0 {
			currency := p.Say(currencyKey(p.Env)).String()
			note(minigames.Say("earned").With("points", int(credit.Points)).WithText("currency", currency))
		}
		if credit.Unpaid == store.DailyLimitReached {
			p.Tell("run.limit")
		}
		if credit.Record {
			note(minigames.Say("record"))
			p.Tell("run.record")
		} else if credit.PersonalBest {
			note(minigames.Say("best"))
			p.Tell("run.best")
		}
		if credit.Trained > 0 {
			note(partner.TellTrained(p, *record.Training, credit.Trained))
		}
	})
	p.Env.Storage.SaveRun(record, func(result queue.Result) {
		if tell(result); record.Held() && !result.Pending {
			p.Env.RunHeld()
		}
	})
}

// TellReviewed follows a verdict of the staff's on the player's results.
func TellReviewed(p *room.Player, credit store.Credit) {
	applyCredit(p, credit)
	if credit.Record {
		p.Tell("run.record")
	} else if credit.PersonalBest {
		p.Tell("run.best")
	}
	reloadProfile(p)
}

func tieBreakMessage(game *minigames.Definition, ms int) (key string, seconds lang.Arg) {
	return "tie." + screens.TieBreakName(game), lang.String("seconds", screens.Seconds(ms))
}

// addToProfile keeps a profile in step with a stored run, which saves reading it again.
func addToProfile(profile *store.Profile, record store.Run, credit store.Credit, calendar store.Calendar) {
	if !record.Ranked() || record.Held() || record.Kind == store.DailyRun {
		return
	}
	stats := profile.Boards[record.Board]
	stats.Plays++
	stats.Recent = append(stats.Recent[max(0, len(stats.Recent)+1-contest.ExpectedRuns):], record.Score)
	if credit.PersonalBest {
		stats.Best = medals.Result(record)
	}
	profile.Boards[record.Board] = stats
	if record.Claim != nil {
		if day := calendar.DayOf(record.Finished); day != profile.Day {
			profile.Day, profile.PaidWins = day, map[string]int{}
		}
		profile.PaidWins[record.Game] = credit.PaidWins
	}
}
