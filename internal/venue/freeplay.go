package venue

import (
	"errors"
	"fmt"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/audit"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

// order is a request for a game in the lobby.
type order struct {
	game *minigames.Definition
	kind store.RunKind
	// prepare runs in the background.
	prepare func(*content.Snapshot, *music.Library) (content.Prepared, error)
	// seed, if set, replaces a fresh one.
	seed *uint32
	// repeated games skip the explainer.
	repeated bool
}

func freeOrder(game *minigames.Definition, kind store.RunKind) order {
	return order{game: game, kind: kind, prepare: func(p *content.Snapshot, library *music.Library) (content.Prepared, error) {
		return content.Prepare(library, game, p.FreeSetup(game))
	}}
}

// mayPlay tells the guest why not, if they may not.
func (g *guest) mayPlay(o order) bool {
	games := &g.venue.programme.Load().Config.Games
	rules := games.ByID[o.game.ID]
	switch {
	case o.kind == store.TestRun:
		return true
	case !games.Enabled || !rules.Enabled:
		g.Tell("play.off", show.Game(o.game))
	case rules.VIPOnly && !g.isVIP():
		g.venue.log.Info("game refused", "player", g.Name(), "game", o.game.ID, "reason", "vip_only")
		g.Tell("play.vip-only", show.Game(o.game))
	case g.atDailyLimit(o):
		g.offerPractice(o.game, rules.DailyWins)
	default:
		return true
	}
	return false
}

// atDailyLimit reports whether an order is for a paid game that the guest has no paid wins left in.
func (g *guest) atDailyLimit(o order) bool {
	limit := g.venue.programme.Load().Config.Games.ByID[o.game.ID].DailyWins
	return o.kind == store.FreePlay && o.game.Family == minigames.Arcade && g.profile.PaidWinsOn(o.game.ID, time.Now()) >= limit
}

func (g *guest) offerPractice(game *minigames.Definition, limit int) {
	now := time.Now()
	wait := minutesUp(store.DayOf(now).End().Sub(now))
	g.Chat(g.Say("play.limit", show.Game(game), lang.Int("limit", limit), lang.Int("hours", wait/60), lang.Int("minutes", wait%60)),
		g.button("/play "+game.ID+" practice", "button.practice"))
}

// play loads a game and then starts it, unless the guest has moved on by then.
func (g *guest) play(o order) {
	l := g.inLobby()
	if l == nil || !g.mayPlay(o) {
		return
	}
	l.awaited[g] = &o
	current := g.venue.programme.Load()
	g.venue.inBackground(func() {
		prepared, err := o.prepare(current, g.venue.options.Library)
		g.post(func() {
			if g.lobby() != l || l.awaited[g] != &o {
				return
			}
			delete(l.awaited, g)
			if err == nil {
				err = l.begin(g, o, prepared, &current.Config.Games)
			}
			if errors.As(err, new(*minigames.PanicError)) {
				panic(err)
			} else if err != nil {
				g.Tell("play.failed", lang.String("problem", err.Error()))
			}
		})
	})
}

func (l *lobby) begin(g *guest, o order, prepared content.Prepared, games *config.Games) error {
	if prepared.Setup.Seed = freshSeed(); o.seed != nil {
		prepared.Setup.Seed = *o.seed
	}
	run, err := o.game.NewRun(prepared.Setup)
	if err != nil {
		return err
	}
	lead := station.Launch
	if o.repeated {
		lead = station.Countdown
	} else if o.kind == store.TestRun {
		g.describeTest(prepared)
	}
	o.repeated = true
	l.startSession(g, lead, func(booking station.Booking) *session {
		booking.Song = prepared.Song()
		s := &session{station: station.Play(g.Player, booking, run, g.offset())}
		s.again = func() { g.playAgain(o, s) }
		s.ended = func() {
			record := g.record(prepared, run, o.kind)
			if o.kind != store.TestRun && record.Won && record.Refused == "" {
				g.checkWin(&record, run, games, time.Since(booking.Go))
			}
			g.saveRun(record, s.station)
		}
		return s
	})
	return nil
}

// playAgain offers practice on the board, where chat cannot be clicked, once the day's paid wins are used up.
func (g *guest) playAgain(o order, s *session) {
	if g.atDailyLimit(o) {
		practice := o
		practice.kind = store.Practice
		s.station.Results.Notes = []minigames.Label{minigames.Say("no-paid-wins"), minigames.Say("practise")}
		s.again = func() { g.play(practice) }
	}
	g.play(o)
}

func (g *guest) describeTest(prepared content.Prepared) {
	g.Tell("test.started", show.Game(prepared.Game), lang.Int("seed", int64(prepared.Setup.Seed)), lang.Int("band", prepared.Setup.Band))
	if song := prepared.Rhythm; song != nil {
		g.Tell("test.song", lang.String("song", song.Title), show.Whole("bpm", song.BPM), lang.Int("notes", len(song.Chart)))
		if song.Saved != "" {
			g.Tell("test.saved-chart", lang.String("file", song.Saved))
		}
		for _, warning := range song.Warnings {
			g.Tell("admin.warning", lang.String("problem", warning))
		}
	}
}

// overtime is how much longer than its limit a run may take by the server's clock: 65 s for a game of a minute.
const overtime = 5 * time.Second

// checkWin refuses an arcade win, which took this long by the server's clock, or else asks for it to be
// paid. Practice is checked too, since it counts for the leaderboards.
func (g *guest) checkWin(record *store.Run, run *minigames.Run, games *config.Games, took time.Duration) {
	rules := games.ByID[record.Game]
	_, longest := run.Length()
	limit := time.Duration(longest)*time.Millisecond + overtime
	err := audit.Verify(g.venue.programme.Load().Games, audit.Claim{
		Game: record.Game, Replay: record.Replay, Material: record.Material, Score: record.Score, Points: record.Points, Hash: record.Hash,
	})
	switch {
	case err != nil:
		record.Refused = err.Error()
	case took < rules.ShortestGame:
		record.Refused = fmt.Sprintf("won in %v, under the shortest game of %v", took.Round(time.Millisecond), rules.ShortestGame)
	case took > limit:
		record.Refused = fmt.Sprintf("lasted %v, over the limit of %v", took.Round(time.Millisecond), limit)
	case record.Kind == store.FreePlay:
		record.Claim = &store.Claim{Points: int64(rules.Points), DailyLimit: rules.DailyWins}
		record.Claim.Deliveries = rewards.ForWin(rewardRules(rules.Rewards, true), *record)
		if g.isVIP() {
			record.Claim.Multiplier = games.VIPMultiplier
		}
	}
}
