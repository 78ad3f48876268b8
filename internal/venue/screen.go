package venue

import (
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/screens"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

// screen shows spectators, and contestants who are not playing, someone's board above the stage.
type screen struct {
	round    *round
	watchers map[*guest]*watcher
	bots     map[string]*botBoard
	// card is shown when there is no board to watch, and at the end.
	card minigames.Scene
}

type watcher struct {
	display *board.Display
	// channel is the contestant being watched, if any.
	channel string
}

// botBoard is a bot's run, played back as time passes.
type botBoard struct {
	playback *minigames.Playback
	scene    minigames.Scene
	drawn    time.Time
}

func (s *screen) open(r *round) {
	s.round, s.watchers, s.bots = r, map[*guest]*watcher{}, map[string]*botBoard{}
}

func (s *screen) add(g *guest) {
	if s.watchers[g] != nil {
		return
	}
	r, at := s.round, s.round.t.build.Screen
	s.watchers[g] = &watcher{display: board.NewDisplay(g, g.Language, board.Screen(player.Position(at), at.Yaw, r.t.build.ScreenWidth))}
	if r.t.competes(g) {
		g.Body.Teleport(r.t.build.Spawn) // From the stage they would stand in front of the others' boards.
	}
	if r.ranking == nil {
		g.Ears.Backing.Pause(time.Now())
		g.Ears.Song.Play(r.prepared.Song(), r.goAt, 1)
	}
}

func (s *screen) remove(g *guest) {
	w := s.watchers[g]
	if w == nil {
		return
	}
	delete(s.watchers, g)
	w.display.Clear()
	g.Ears.EndGame()
	g.Ears.Backing.Resume(time.Now())
	if t := s.round.t; t.competes(g) {
		g.Body.Teleport(t.home(g))
	}
}

// channels are the contestants who may be watched, people first. In a game with secrets, all people
// have the same ones, so only bots may be.
func (s *screen) channels() []contest.Contestant {
	var people, bots []contest.Contestant
	for _, contestant := range s.round.t.contest.Contestants() {
		if contestant.IsBot() {
			bots = append(bots, contestant)
		} else if !s.round.prepared.Game.Secret && s.round.seats(s.round.t.guestWithID(contestant.ID)) {
			people = append(people, contestant)
		}
	}
	return append(people, bots...)
}

// next turns a watcher to the following board.
func (s *screen) next(g *guest) {
	w, channels := s.watchers[g], s.channels()
	if w == nil || len(channels) == 0 {
		return
	}
	current := slices.IndexFunc(channels, func(c contest.Contestant) bool { return c.ID == w.channel })
	w.turnTo(g, channels[(current+1)%len(channels)])
}

// choose turns a watcher to the board of the contestant with this name, and reports whether it may be watched.
func (s *screen) choose(g *guest, name string) bool {
	for _, channel := range s.channels() {
		if w := s.watchers[g]; w != nil && strings.EqualFold(channel.Name, name) {
			w.turnTo(g, channel)
			return true
		}
	}
	return false
}

func (w *watcher) turnTo(g *guest, channel contest.Contestant) {
	w.channel = channel.ID
	w.display.Clear()
	g.Hint("spectate.watching", show.Entrant(g.Language, channel.Entrant))
}

// tick returns one of the scenes that it showed, or nil.
func (s *screen) tick(now time.Time) (shown *minigames.Scene) {
	for g, w := range s.watchers {
		if shown = s.sceneOf(w.channel, now); shown == nil {
			s.next(g)
			shown = s.sceneOf(w.channel, now)
		}
		if shown == nil || s.round.ranking != nil {
			shown = s.drawCard(g)
		}
		w.display.Show(shown, board.SceneTime(s.round.goAt, now))
		g.Ears.PlayCues(s.round.goAt, shown.Cues)
	}
	return shown
}

func (s *screen) drawCard(g *guest) *minigames.Scene {
	screens.Standings(s.round.prepared.Game, s.round.ranked(g.id), &s.card)
	return &s.card
}

// sceneOf is a contestant's board, or nil if they have none.
func (s *screen) sceneOf(id string, now time.Time) *minigames.Scene {
	r := s.round
	if b := r.boards[r.t.guestWithID(id)]; b != nil {
		return b.Scene()
	}
	b := s.bots[id]
	if b == nil {
		replay, isBot := r.t.driver.Replay(id)
		if !isBot {
			return nil
		}
		playback, err := replay.Play(r.t.programme.Games)
		if err != nil {
			return nil
		}
		b = &botBoard{playback: playback}
		s.bots[id] = b
	}
	if b.drawn != now {
		b.drawn = now
		b.draw(board.SceneTime(r.goAt, now))
	}
	return &b.scene
}

func (b *botBoard) draw(now minigames.Millis) {
	b.playback.Advance(now)
	run := b.playback.Run()
	switch result := run.Result(); {
	case now < 0:
		screens.Launch(run, now, &b.scene)
	case run.Over() && now > result.Duration+minigames.Millis(station.LastLook.Milliseconds()):
		screens.Results{Result: result, Percent: lang.WholePercent(result.Score)}.Draw(run.Definition(), &b.scene)
	default:
		run.Draw(now, &b.scene)
	}
}
