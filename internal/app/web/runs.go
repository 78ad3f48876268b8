package web

import (
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// runSummary is a run without its hash, from which a 32-bit seed could be found by brute force,
// and without the reason for a refusal, which would help a cheater avoid it.
type runSummary struct {
	ID         string        `json:"id"`
	Player     store.Player  `json:"player"`
	Game       string        `json:"game"`
	Board      string        `json:"board"`
	Kind       store.RunKind `json:"kind"`
	Score      float64       `json:"score"`
	Points     int           `json:"points"`
	DurationMS int64         `json:"duration_ms"`
	Won        bool          `json:"won"`
	Refused    bool          `json:"refused"`
	Finished   time.Time     `json:"finished"`
}

func summary(r store.RunSummary) runSummary {
	return runSummary{
		ID: r.ID, Player: store.Player{ID: r.PlayerID, Name: r.Player}, Game: r.Game, Board: r.Board, Kind: r.Kind,
		Score: r.Score, Points: r.Points, DurationMS: r.DurationMS,
		Won: r.Won, Refused: r.Refused != "", Finished: r.Finished,
	}
}

func summaries(runs []store.RunSummary) []runSummary {
	all := make([]runSummary, len(runs))
	for i, run := range runs {
		all[i] = summary(run)
	}
	return all
}

type runsView struct {
	Player store.Player `json:"player"`
	Runs   []runSummary `json:"runs"`
	paging
}

func (v runsView) heading(n names) (title, tab string) {
	return n.t("web.runs-of", "player", v.Player.Name), ""
}

func (s *Site) runs(r *http.Request) (view, error) {
	player, err := s.findPlayer(r)
	if err != nil {
		return nil, err
	}
	runs, at, err := readPage(r, func(page store.Page) ([]store.RunSummary, error) {
		return s.options.Store.PublicRuns(r.Context(), player.ID, page)
	})
	return runsView{player, summaries(runs), at}, err
}

// replayState says whether a run can be drawn.
type replayState string

const (
	ready    replayState = "ready"
	withheld replayState = "withheld"
	expired  replayState = "expired"
	// unavailable is a run of a game that is not in the server's list.
	unavailable replayState = "unavailable"
)

// why is the message for a state other than ready.
func (state replayState) why(kind store.RunKind) string {
	if state == withheld && kind == store.DailyRun {
		return "web.replay-withheld-daily"
	}
	return "web.replay-" + string(state)
}

type runView struct {
	runSummary
	Replay replayState `json:"replay"`
	// Song is a title, if the replay is ready and has one.
	Song string `json:"song,omitempty"`
	// Source is the contest, duel, cup or tournament that the run was played in, once that has its result.
	Source store.Source `json:"source,omitzero"`
}

func (v runView) heading(n names) (title, tab string) {
	return n.t("web.run-title", "player", v.Player.Name, "game", n.game(v.Game)), "games"
}

func (v runView) preview(n names) (description, picture string) {
	if picture = n.gamePicture(v.Game); v.Replay == ready {
		picture = "runs/" + v.ID + "/still.png"
	}
	return n.t("web.run-preview", "player", v.Player.Name, "score", percent(v.Score)), picture
}

// WhyNoReplay is a message's key.
func (v runView) WhyNoReplay() string { return v.Replay.why(v.Kind) }

// SpedUp reports whether the GIF is shorter than the run.
func (v runView) SpedUp() bool { return v.DurationMS > gifFrames*100 }

func (s *Site) run(r *http.Request) (view, error) {
	run, state, err := s.findRun(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	v := runView{runSummary: summary(run.RunSummary), Replay: state}
	if state == ready {
		replay, _ := s.replayOf(run) // If it cannot be read, its picture says so.
		v.Song = replay.Setup.Title
	}
	v.Source, err = s.source(r.Context(), run.RunSummary)
	return v, err
}

// replayOf adds the song's title, which is not stored.
func (s *Site) replayOf(run store.StoredRun) (minigames.Replay, error) {
	replay, err := minigames.DecodeReplay(run.Replay, run.Material)
	replay.Setup.Title = s.options.Library.Title(replay.Setup)
	return replay, err
}

// withholdTime is twice the longest that a contest lets its minigame last.
const withholdTime = time.Hour

// findRun withholds the replay of a contest run, since the other contestants share its seed, until the
// contest's result is stored. That holds on every server of a network.
// A cancelled contest has no result, so its runs are withheld for withholdTime. A daily run waits for its day to end.
func (s *Site) findRun(ctx context.Context, id string) (store.StoredRun, replayState, error) {
	run, err := s.options.Store.Run(ctx, id)
	switch {
	case err != nil:
		return run, "", orMissing(err, "web.no-run")
	case run.Status == store.HeldRun:
		return run, "", notFound("web.run-held")
	case run.Status == store.VoidRun:
		return run, "", notFound("web.run-void")
	case !run.Replayable:
		return run, expired, nil
	case !s.names.hasGame(run.Game):
		return run, unavailable, nil
	case run.Kind == store.DailyRun:
		if may, err := s.options.Store.MayWatch(ctx, run.RunSummary, uuid.Nil, time.Now()); !may {
			return run, withheld, err
		}
		return run, ready, nil
	case run.Kind != store.ContestRun || time.Since(run.Finished) >= withholdTime:
		return run, ready, nil
	}
	source, err := s.options.Store.RunSource(ctx, run.RunSummary)
	if source.ID == "" {
		return run, withheld, err
	}
	return run, ready, err
}
