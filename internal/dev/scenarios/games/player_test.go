package games

import (
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// adminAda lets Ada test games with a seed of her choice.
const adminAda = "server: {admins: [Ada]}\n"

// onBoards is in every config here. The arenas have scenarios of their own.
const onBoards = "games.view: board\nprogress.guide: false\n"

// scenario runs on a started server that shows boards, once for each version.
func scenario(t *testing.T, config string, play func(*servertest.Rig)) {
	t.Helper()
	t.Parallel()
	servertest.OnSomeVersions(t, onBoards+config, play)
}

// gamePlayer is a player who reads their board from the display entities that they were sent.
type gamePlayer struct {
	*servertest.Player
	r *servertest.Rig
	// board and frame are as of the last look.
	board seenBoard
	frame frame
	// looked, if set, is called after each look.
	looked func()
}

// join logs in a client that sends what a real one does on every tick.
func join(r *servertest.Rig, name string, link testclient.Link) *gamePlayer {
	r.T.Helper()
	p, err := r.TryJoin(testclient.Options{Name: name}, link)
	r.Must(err)
	return &gamePlayer{Player: p, r: r}
}

// joinQuietly logs in a client that sends nothing while idle.
func joinQuietly(r *servertest.Rig, name string) *gamePlayer {
	return &gamePlayer{Player: r.Join(name), r: r}
}

func (g *gamePlayer) look() seenBoard {
	if g.board, g.frame = see(g.Client); g.looked != nil {
		g.looked()
	}
	return g.board
}

// tick waits until halfway through the client's next tick.
func (g *gamePlayer) tick() {
	g.NextTick()
	g.r.Pass(testclient.Tick / 2)
}

// playing looks again after some ticks, and reports whether the game is still on.
func (g *gamePlayer) playing(ticks int) bool {
	g.r.Pass(time.Duration(ticks-1) * testclient.Tick)
	g.tick()
	return len(g.look()) > 0 && !g.board.says("SPACE: play again")
}

// sees waits for words on the board.
func (g *gamePlayer) sees(part string) {
	g.r.T.Helper()
	for start := time.Now(); !g.look().says(part); g.r.Pass(2 * testclient.Tick) {
		if time.Since(start) > 2*time.Minute {
			g.r.T.Fatalf("%s never saw %q. The board: %v\nThe chat:\n%s", g.Name, part, g.board, g.Transcript())
		}
	}
}

// start gives a command and waits for GO. It returns when that arrived.
func (g *gamePlayer) start(command string) time.Time {
	g.r.T.Helper()
	g.Command(command)
	return g.awaitGo()
}

func (g *gamePlayer) awaitGo() (at time.Time) {
	g.r.T.Helper()
	since := time.Now()
	g.Until("GO", func() bool {
		sounds := g.Sounds()
		for i := len(sounds) - 1; i >= 0 && sounds[i].At.After(since); i-- {
			if s := sounds[i]; s.Name == "block.note_block.pling" && s.Pitch == 2 && s.Category == "player" {
				at = s.At
			}
		}
		return !at.IsZero()
	})
	g.look()
	return at
}

// waitToReact waits the least time that a person takes to react. An input that comes sooner can count as made
// before its cue.
func (g *gamePlayer) waitToReact() { g.r.Pass(2 * testclient.Tick) }

func (g *gamePlayer) aim(x, y float64) { g.LookAt(g.frame.point(x, y)) }

// click clicks a point of the board, and waits one tick.
func (g *gamePlayer) click(x, y float64) {
	g.aim(x, y)
	g.LeftClick()
	g.tick()
}

// press taps a key and waits two ticks, so that the same key can follow.
func (g *gamePlayer) press(key testclient.Key) {
	g.Tap(key)
	g.tick()
	g.tick()
}

func (g *gamePlayer) seated() bool { return g.Player.Player().Vehicle != 0 }

// wantReply checks that a command's answer has each of some words.
func (g *gamePlayer) wantReply(command string, parts ...string) string {
	g.r.T.Helper()
	answer := g.Do(command)
	contains(g.r, command, answer, parts...)
	return answer
}

func contains(r *servertest.Rig, what, text string, parts ...string) {
	r.T.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.T.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}

func lacks(r *servertest.Rig, what, text string, parts ...string) {
	r.T.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			r.T.Errorf("%s has %q:\n%s", what, part, text)
		}
	}
}

func equal[T comparable](r *servertest.Rig, what string, got, want T) {
	r.T.Helper()
	if got != want {
		r.T.Errorf("%s is %v, not %v", what, got, want)
	}
}

// lastRun reads the newest stored run from the database's file. No player's moves depend on it.
func lastRun(r *servertest.Rig) (store.StoredRun, minigames.Replay) {
	r.T.Helper()
	ctx := r.T.Context()
	s, err := store.Open(ctx, store.Options{Dir: r.Options.Data, ReadOnly: true})
	r.Must(err)
	defer s.Close()
	runs, err := s.Runs(ctx, uuid.Nil, store.Page{Limit: 1})
	if r.Must(err); len(runs) == 0 {
		r.T.Fatal("no run is stored")
	}
	run, err := s.Run(ctx, runs[0].ID)
	r.Must(err)
	replay, err := minigames.DecodeReplay(run.Replay, run.Material)
	r.Must(err)
	return run, replay
}
