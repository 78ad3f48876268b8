// Package ghost plays a stored run beside a live one, and says who is ahead.
package ghost

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// sidebarEvery is how often the standings are renewed.
const sidebarEvery = 250 * time.Millisecond

// Ghost is a stored run to race.
type Ghost struct {
	// Entrant has the name that the player reads, such as "Bo's ghost".
	arena.Entrant
	Replay minigames.Replay
	// Result is how the replay ends.
	Result minigames.Result
}

// Race is a player's session with a ghost added.
type Race struct {
	session.Session
	player *player.Player
	ghost  Ghost
	goAt   time.Time
	// pace follows the player's rules clock, which trails what they see, so that lag does not put them behind.
	pace  *minigames.Playback
	shown time.Time

	// Either instance is set, or else all that is below it.
	instance *arena.Instance
	board    *session.BotBoard
	display  *board.Display
	scene    minigames.Scene
}

// Start adds a ghost to a session whose GO is at goAt: on a board beside the session's, or else on the second plot of
// its instance. The only error is the game's panic.
func Start(p *player.Player, s session.Session, in *arena.Instance, goAt time.Time, ghost Ghost) (*Race, error) {
	r := &Race{Session: s, player: p, ghost: ghost, goAt: goAt, instance: in}
	games := minigames.List{s.Run().Definition()}
	var err error
	if r.pace, err = ghost.Replay.Play(games); err != nil {
		return nil, err
	}
	own, atBoard := s.(*session.Board)
	if !atBoard {
		in.NoSidebar = true
		return r, in.Plots()[1].PlayGhost(ghost.Entrant, ghost.Replay, in.Plots()[0])
	}
	playback, err := ghost.Replay.Play(games)
	r.board, r.display = session.NewBotBoard(playback), own.Beside()
	return r, err
}

// Tick also shows the ghost and the standings, and at the end says who won.
func (r *Race) Tick(now time.Time) session.Status {
	status := r.Session.Tick(now)
	if status == session.Ended {
		r.finish()
	}
	if status == session.Ended || now.Sub(r.shown) >= sidebarEvery {
		r.shown = now
		r.showSidebar()
	}
	if r.display != nil {
		r.showBoard(timing.SceneTime(r.goAt, now))
	}
	return status
}

// standings takes the ghost's whole run once the player's is over.
func (r *Race) standings() (own, ghost standing, ahead lead) {
	run := r.Run()
	if own, ghost = standingOf(run), r.ghost.Result; !run.Over() {
		r.pace.Advance(own.Duration)
		ghost = standingOf(r.pace.Run())
	}
	return own, ghost, leadOf(run.Definition(), own, ghost)
}

func (r *Race) words(label minigames.Label) string {
	return r.player.Language.Label(r.Run().Definition().ID, label)
}

func (r *Race) finish() {
	_, _, ahead := r.standings()
	p, results, verdict := r.player, r.Results(), ahead.pick("lost", "drawn", "won")
	results.Notes = append(results.Notes, minigames.Say("race-"+verdict).WithText("by", r.words(ahead.by)))
	p.Tell("race."+verdict, lang.String("ghost", r.ghost.Name), lang.String("by", r.words(ahead.by)))
	if r.instance != nil {
		r.instance.Plots()[0].Finish(max(1-ahead.sign, 1))
		r.instance.Plots()[1].Finish(max(1+ahead.sign, 1))
	}
}

func (r *Race) showSidebar() {
	p := r.player
	own, ghost, ahead := r.standings()
	row := func(key, name string, s standing) player.Line {
		return player.Line{
			Left: p.Say(key, lang.String("name", name)), Right: p.Say("race.score", lang.Percent("score", s.Score)),
		}
	}
	lines := []player.Line{row("race.own-row", p.Name(), own), row("race.ghost-row", r.ghost.Name, ghost)}
	if ahead.sign < 0 {
		slices.Reverse(lines)
	}
	key, notes := ahead.pick("race.behind", "race.level", "race.ahead"), r.Results().Notes
	if r.Run().Over() {
		key = ahead.pick("race.lost-by", "race.level", "race.won-by")
	}
	lines = append(lines, player.Line{Left: p.Say(key, lang.String("by", r.words(ahead.by)))})
	if r.instance != nil && len(notes) > 0 { // A board has its notes, of which the first is the verdict.
		for _, note := range notes[1:] {
			lines = append(lines, player.Line{Left: p.Say("race.note", lang.String("note", r.words(note)))})
		}
	}
	p.Sidebar.Show(p.Say("race.title"), lines)
}

// showBoard takes the board away if the game panics on it. The player's own run is worth more than the picture.
func (r *Race) showBoard(sceneTime minigames.Millis) {
	scene, err := r.board.Scene(sceneTime)
	if err != nil {
		r.display.Clear()
		r.display = nil
		return
	}
	r.scene.Reset(scene.Game)
	r.scene.Shapes = append(r.scene.Shapes, scene.Shapes...)
	plate := kit.Box(0, -110, minigames.Width, 100)
	r.scene.Rect("~ghost-plate", 0, plate, kit.Black)
	r.scene.Text("~ghost-name", 0, plate.Inset(14), kit.Sky, minigames.Literal(r.ghost.Name))
	r.display.Show(&r.scene, sceneTime)
}

// Close also takes the ghost's board and the standings away.
func (r *Race) Close() {
	if r.display != nil {
		r.display.Clear()
	}
	r.player.Sidebar.Hide()
	r.Session.Close()
}
