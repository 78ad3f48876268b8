package venue

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

// skipConfirm is how soon the skip key must be pressed again. It lies beside the lane keys, so once is not enough.
const skipConfirm = 2 * time.Second

// round is a contest's minigame: the contestants at their boards, and everyone else before the screen.
type round struct {
	t        *theatre
	prepared content.Prepared
	goAt     time.Time
	boards   map[*guest]*contestantBoard
	screen   screen
	// ranking is set when the game has ended.
	ranking []contest.GameResult
}

type contestantBoard struct {
	*station.Station
	reported bool
	skipKey  time.Time
}

// loadGame starts the minigame as soon as its song has been read and the bots have played it.
func (t *theatre) loadGame(e contest.GameChosen) {
	game, hall, contestants := t.programme.Games.Find(e.Game), t.bill.hall, t.contest.Contestants()
	for _, g := range t.guests {
		g.Tell("game.chosen", show.Game(game), lang.Percent("share", hall.Share()))
	}
	t.venue.inBackground(func() {
		outcome := func() { t.fail(nil) }
		defer func() { t.post(outcome) }() // Even after a panic, or the contest would wait for a game that never comes.
		prepared, runs, err := t.rehearse(hall, game, contestants)
		if err != nil {
			t.venue.log.Error("the minigame could not start", "hall", hall.ID, "error", err)
			return
		}
		outcome = func() { t.startRound(prepared, runs) }
	})
}

// rehearse may read the disk, so it is not for the theatre's goroutine.
func (t *theatre) rehearse(hall *config.Hall, game *minigames.Definition, contestants []contest.Contestant) (content.Prepared, map[string]*minigames.Run, error) {
	setup := t.programme.HallSetup(hall, game)
	prepared, err := content.Prepare(t.venue.options.Library, game, setup)
	if err != nil {
		t.venue.log.Error("the hall's song cannot be played, so the built-in one stands in", "hall", hall.ID, "error", err)
		setup.Settings = nil
		if prepared, err = content.Prepare(music.NewLibrary(""), game, setup); err != nil {
			return prepared, nil, err
		}
	}
	runs, err := bots.Rehearse(game, prepared.Setup, contestants)
	return prepared, runs, err
}

func (t *theatre) startRound(prepared content.Prepared, runs map[string]*minigames.Run) {
	if t.broken || t.driver.StartGame(runs) != nil {
		return // The contest ended meanwhile.
	}
	state := t.contest.State()
	t.round = &round{t: t, prepared: prepared, goAt: t.onBeat(t.opened.Add(state.Go)), boards: map[*guest]*contestantBoard{}}
	t.round.screen.open(t.round)
	for _, g := range t.guests {
		t.cue(g)
	}
}

// seats reports whether a guest is at a board. The round may be nil.
func (r *round) seats(g *guest) bool { return r != nil && r.boards[g] != nil }

// include gives a contestant with no score yet a board, and anyone else the screen.
func (r *round) include(g *guest) {
	if r.seats(g) {
		return
	}
	own, _ := r.t.contest.Contestant(g.id)
	if !r.t.competes(g) || own.Scored || r.ranking != nil {
		r.screen.add(g)
		return
	}
	setup := r.prepared.Setup
	setup.Seed = own.Seed
	run, err := r.prepared.Game.NewRun(setup)
	if err != nil {
		panic(err) // The setup was checked as it was prepared.
	}
	booking := station.Booking{Spot: r.t.home(g), Go: r.goAt, Song: r.prepared.Song()}
	r.boards[g] = &contestantBoard{Station: station.Play(g.Player, booking, run, g.offset())}
	if r.t.bill.hall.Rules.AllowSkip && time.Now().Before(r.goAt) {
		g.Chat(g.Say("skip.offer", r.skipScore(g)), g.button("/skip", "button.skip"))
	}
}

func (r *round) skipScore(g *guest) lang.Arg {
	return lang.Percent("score", r.t.bill.hall.Rules.SkipScore(g.expectedScore(r.prepared.Board)))
}

func (r *round) skip(g *guest) {
	if err := r.t.contest.Skip(r.t.now(), g.id, g.expectedScore(r.prepared.Board)); err != nil {
		g.Tell(refusalKey(err))
		return
	}
	if r.seats(g) {
		g.Tell("skip.done", r.skipScore(g))
		r.dismiss(g, false)
		r.t.cue(g)
	}
}

func (r *round) handle(g *guest, event protocol.Event) bool {
	b := r.boards[g]
	if b == nil {
		return false
	}
	b.Handle(event)
	if event.Kind == protocol.KindAction && event.Action == protocol.ActionSwap && event.At.Before(r.goAt) && r.t.bill.hall.Rules.AllowSkip {
		if event.At.Sub(b.skipKey) < skipConfirm {
			r.skip(g)
		} else {
			b.skipKey = event.At
			g.Hint("skip.confirm", r.skipScore(g))
		}
	}
	return event.Kind == protocol.KindChat && b.TakesChat()
}

func (r *round) tick(now time.Time) {
	var wave *minigames.Scene
	watched := len(r.screen.watchers) > 0
	for _, g := range r.t.guests {
		b := r.boards[g]
		if b == nil {
			r.keepClear(g)
			continue
		}
		r.t.venue.sheets.Lend(b.Station)
		b.Watched = watched
		switch b.Tick(now) {
		case station.Ended:
			r.report(g, b)
		case station.Leave:
			g.leave()
		}
		if wave == nil && b.Scene().Waving {
			wave = b.Scene()
		}
		if !watched {
			r.t.venue.sheets.Reclaim(b.Station)
		}
	}
	if watched {
		if shown := r.screen.tick(now); wave == nil && shown != nil && shown.Waving {
			wave = shown
		}
		for _, b := range r.boards {
			r.t.venue.sheets.Reclaim(b.Station)
		}
	}
	if wave != nil {
		r.t.audience.Wave(wave.Crest)
	}
}

// keepClear sends someone who is not playing back to the stalls, if they stand where they could hide a board.
func (r *round) keepClear(g *guest) {
	if spawn := r.t.build.Spawn; r.hidesBoard(g.Body.Spot()) && !r.hidesBoard(spawn) {
		g.Body.Teleport(spawn)
		g.Hint("spectate.keep-clear")
	}
}

func (r *round) hidesBoard(at world.Spot) bool {
	const ahead, within = 1.5, 3.0
	for g := range r.boards {
		if middle := r.t.cast.Spot(g.id).Moved(ahead, 0, 0); math.Hypot(at.X-middle.X, at.Z-middle.Z) < within {
			return true
		}
	}
	return false
}

// report stores a contestant's run and gives the contest its score.
func (r *round) report(g *guest, b *contestantBoard) {
	b.reported = true
	record := g.record(r.prepared, b.Run(), store.ContestRun)
	score := record.Score
	if record.Refused != "" {
		score = 0
	}
	if r.t.contest.ReportScore(r.t.now(), g.id, score) == nil {
		r.t.runIDs[g.id] = record.ID
	}
	g.saveRun(record, b.Station)
	b.Results.Notes = append(b.Results.Notes, minigames.Say("waiting"))
}

// dismiss takes a guest from their board or the screen. With keep, a run that had begun keeps what it has earned.
func (r *round) dismiss(g *guest, keep bool) {
	r.screen.remove(g)
	b := r.boards[g]
	if b == nil {
		return
	}
	delete(r.boards, g)
	b.Close(r.t.cast.Spot(g.id))
	if keep && !b.reported && time.Now().After(r.goAt) {
		b.Run().Stop()
		r.report(g, b)
	}
}

func (r *round) close() {
	for _, g := range r.t.guests {
		r.dismiss(g, true)
	}
}

func (t *theatre) stageGameResults(e contest.GameEnded) {
	t.audience.Cheer(0.8)
	r := t.round
	if r == nil {
		return
	}
	r.ranking = e.Results
	for _, g := range t.guests {
		g.Ears.Song.Stop()
		g.Ears.Backing.Resume(time.Now())
	}
	for g, b := range r.boards {
		b.Results.Ranking = r.ranked(g.id)
	}
}

// ranked is the game's results as a board shows them to the contestant with this id.
func (r *round) ranked(own string) []screens.Ranked {
	var lines []screens.Ranked
	for _, result := range r.ranking {
		contestant, _ := r.t.contest.Contestant(result.ID)
		score := minigames.Say("percent")
		if result.Skipped {
			score = minigames.Say("skipped")
		}
		lines = append(lines, screens.Ranked{
			Place: result.Place, Name: show.ShortName(contestant.Entrant), Bot: contestant.IsBot(), Own: result.ID == own,
			Score: score.With("percent", lang.WholePercent(result.Score)),
		})
	}
	return lines
}
