package minigame

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// screen is the large board above the stage. It shows spectators, and contestants who are not playing, the game of
// a contestant that each of them chooses.
type screen struct {
	game     *Game
	watchers map[*room.Player]*watcher
	bots     map[string]*session.BotBoard
	// contestants are as they were when the game began.
	contestants []contest.Contestant
	// standings is shown when there is no board to watch, and at the end.
	standings minigames.Scene
}

type watcher struct {
	// display is never shown to a player on Bedrock.
	display *board.Display
	// watching is the id of a contestant, or empty.
	watching string
	// ranking is set once the game has one.
	ranking []screens.Ranked
}

func newScreen(game *Game) *screen {
	return &screen{
		game: game, watchers: map[*room.Player]*watcher{}, bots: map[string]*session.BotBoard{},
		contestants: game.match.Contest.Contestants(),
	}
}

func (s *screen) watched() bool { return len(s.watchers) > 0 }

func (s *screen) add(p *room.Player) {
	if s.watchers[p] != nil {
		return
	}
	m := s.game.match
	place := board.Screen(player.Position(m.Build.Screen), m.Build.Screen.Yaw, m.Build.ScreenWidth)
	s.watchers[p] = &watcher{display: board.NewDisplay(p, &m.Room.IDs, p.Language, place)}
	if p.IsBedrock() {
		p.Tell("bedrock.watching", messages.Game(s.game.prepared.Game))
		s.game.tellRanking(p) // for someone who comes after the game has ended
	}
	if m.IsContestant(p) {
		p.Body.Teleport(s.clearSpot(p)) // On the stage they would stand in front of the others' boards.
	}
	s.game.hearGame(p)
}

func (s *screen) remove(p *room.Player) {
	w := s.watchers[p]
	if w == nil {
		return
	}
	delete(s.watchers, p)
	w.display.Clear()
	hearHall(p)
	if m := s.game.match; m.IsContestant(p) {
		p.Body.Teleport(m.Spawn(p))
	}
}

// watchable lists the contestants who may be watched, people first. All people share a seed, so in a game with
// secrets only bots may be watched.
func (s *screen) watchable() []contest.Contestant {
	var people, bots []contest.Contestant
	m := s.game.match
	for _, contestant := range s.contestants {
		if contestant.IsBot() {
			bots = append(bots, contestant)
		} else if !s.game.prepared.Game.Secret && s.game.IsPlaying(m.Room.PlayerWithID(contestant.ID)) {
			people = append(people, contestant)
		}
	}
	return append(people, bots...)
}

// watchNext switches a watcher to the following contestant.
func (s *screen) watchNext(p *room.Player) {
	w, contestants := s.watchers[p], s.watchable()
	if w == nil || len(contestants) == 0 {
		return
	}
	current := slices.IndexFunc(contestants, func(c contest.Contestant) bool { return c.ID == w.watching })
	s.switchTo(p, contestants[(current+1)%len(contestants)])
}

// watchNamed switches a watcher to the contestant with this name, and reports whether they may be watched.
func (s *screen) watchNamed(p *room.Player, name string) bool {
	for _, contestant := range s.watchable() {
		if s.watchers[p] != nil && strings.EqualFold(contestant.Name, name) {
			s.switchTo(p, contestant)
			return true
		}
	}
	return false
}

func (s *screen) switchTo(p *room.Player, contestant contest.Contestant) {
	if p.IsBedrock() {
		p.Tell("bedrock.watching", messages.Game(s.game.prepared.Game))
		return
	}
	w := s.watchers[p]
	w.watching = contestant.ID
	w.display.Clear()
	s.game.match.Notify(p, "spectate.watching", messages.Entrant(p.Language, contestant.Entrant))
}

func (s *screen) tick(now time.Time) {
	wave := s.game.boardWave()
	if shown := s.show(now); wave == nil && shown != nil && shown.Waving {
		wave = shown
	}
	if wave != nil {
		s.game.match.Audience.Wave(wave.Crest)
	}
}

// keepClear sends a watcher back to the spectators' spawn, if they stand where they could hide a contestant's board.
func (s *screen) keepClear(p *room.Player) {
	if s.hidesBoard(p.Body.Spot()) && !s.hidesBoard(s.game.match.Build.Spawn) {
		p.Body.Teleport(s.clearSpot(p))
		s.game.match.Notify(p, "spectate.keep-clear")
	}
}

// clearSpot is a free spot by the spectators' spawn, or the spawn itself if that one would hide a board.
func (s *screen) clearSpot(p *room.Player) world.Spot {
	m := s.game.match
	if spot := m.Room.FreeSpot(p, m.Build.Spawn); !s.hidesBoard(spot) {
		return spot
	}
	return m.Build.Spawn
}

func (s *screen) hidesBoard(at world.Spot) bool {
	const ahead, within = 1.5, 3.0
	for p := range s.game.sessions {
		middle := s.game.match.Stage.Spot(p.ID).Moved(ahead, 0, 0)
		if math.Hypot(at.X-middle.X, at.Z-middle.Z) < within {
			return true
		}
	}
	return false
}

// show returns one of the scenes that it showed, or nil.
func (s *screen) show(now time.Time) (shown *minigames.Scene) {
	for p, w := range s.watchers {
		if s.keepClear(p); p.IsBedrock() {
			continue
		}
		if shown = s.sceneOf(w.watching, now); shown == nil {
			s.watchNext(p)
			shown = s.sceneOf(w.watching, now)
		}
		if s.game.match.Failed() {
			return nil
		}
		if shown == nil || s.game.ranking != nil {
			if w.ranking == nil {
				w.ranking = s.game.rankingFor(p)
			}
			screens.Standings(s.game.prepared.Game, w.ranking, &s.standings)
			shown = &s.standings
		}
		w.display.Show(shown, timing.SceneTime(s.game.goAt, now))
		p.Sounds.PlayCues(s.game.goAt, shown.Cues)
	}
	return shown
}

// sceneOf is a contestant's board, or nil if they have none.
func (s *screen) sceneOf(id string, now time.Time) *minigames.Scene {
	m := s.game.match
	if live := s.game.sessions[m.Room.PlayerWithID(id)]; live != nil {
		return live.board.Scene()
	}
	b := s.bots[id]
	if b == nil {
		replay, isBot := m.Driver.Replay(id)
		if !isBot || m.Failed() {
			return nil
		}
		playback, err := replay.Play(m.Request.Content.Games)
		if err != nil {
			m.Room.Abort(nil, err)
			return nil
		}
		b = session.NewBotBoard(playback)
		s.bots[id] = b
	}
	scene, err := b.Scene(timing.SceneTime(s.game.goAt, now))
	if err != nil {
		m.Room.Abort(nil, err)
	}
	return scene
}
