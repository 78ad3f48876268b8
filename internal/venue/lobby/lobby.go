// Package lobby is where players arrive and meet. There, by themselves, they play a game, calibrate or watch a replay.
package lobby

import (
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// Lobby is the [room.Handler] of one copy of the lobby. It belongs to its room's goroutine.
type Lobby struct {
	room    *room.Room
	content *content.Snapshot
	// musicBegan is shared by all the players, so that they hear the same notes.
	musicBegan time.Time
	sessions   map[*room.Player]*soloSession
	// loading has each player's latest request for a game that is still being loaded.
	loading map[*room.Player]*GameRequest

	leaderboard *entity.Prop
	leaders     []store.Total
	leadersRead time.Time
}

// New makes a lobby's room, which the caller must run.
func New(env *room.Env, snapshot *content.Snapshot) *room.Room {
	l := &Lobby{
		content: snapshot, sessions: map[*room.Player]*soloSession{}, loading: map[*room.Player]*GameRequest{},
	}
	l.room = room.New(env, l, snapshot.Lobby.Terrain, directory.LobbySize)
	l.musicBegan = l.room.NextTick().Add(-tick.Interval)
	l.room.Post(l.addProps)
	return l.room
}

// of is the lobby that a player is in, or nil.
func of(p *room.Player) *Lobby { return room.HandlerOf[*Lobby](p) }

// require is the lobby that a player is in. If they are in a hall or a [SingleTry], it tells them so and is nil.
func require(p *room.Player) *Lobby {
	l := of(p)
	if l == nil || l.Competing(p) {
		p.TellInContest()
		return nil
	}
	return l
}

// InLobby is require as the check of a command.
func InLobby(c *command.Caller) bool { return require(c.Player) != nil }

// Accept leaves a player who comes from another copy of the same lobby where they stand.
func (l *Lobby) Accept(p *room.Player, arrival room.Arrival) (world.Spot, bool) {
	if arrival.At != nil {
		return *arrival.At, true
	}
	if p.HasTerrain(l.content.Lobby.Terrain) {
		return l.room.FreeSpot(p, p.Body.Spot()), true
	}
	return l.Spawn(p), true
}

// Arrive starts the music, welcomes a player who has just logged in, and seats one who has come to watch.
func (l *Lobby) Arrive(p *room.Player, arrival room.Arrival) {
	settings := l.content.Config.Lobby
	p.Sounds.Music.Loop(l.content.Tracks[settings.Music], l.musicBegan, float32(settings.Volume))
	l.Refresh(p)
	if arrival.FirstRoom {
		you.Welcome(p)
	}
	if arrival.Purpose == room.Watch {
		l.watchID(p, arrival.Watching)
	}
}

// Refresh gives a player who is not in a session their hotbar and sidebar.
func (l *Lobby) Refresh(p *room.Player) {
	if l.sessions[p] != nil {
		return
	}
	items := []player.Choice{p.MusicItem()}
	add := func(slot int, item, line string, args ...lang.Arg) {
		if p.MayRun(line) {
			items = append(items, p.CommandItem(slot, item, "item."+line, line, args...))
		}
	}
	add(0, "nether_star", "contest")
	if l.content.Config.Games.Enabled {
		add(1, "slime_ball", "play")
	}
	add(2, "cake", "party")
	add(3, "book", "you", you.Contents(l.content.Config))
	if l.content.Config.Server.Hub != "" {
		add(8, "compass", "hub")
	}
	p.Hotbar.Refresh(items)
	total := func(n int64) text.Text { return p.Say("sidebar.total", lang.Int("total", n)) }
	name := partner.Name(p, partner.Of(p, l.content.Config.Roster).ID)
	p.Sidebar.Show(p.Say("sidebar.lobby"), append([]player.Line{
		{Left: p.Say("sidebar.points", progress.Currency(p.Env)), Right: total(p.Profile.Balance)},
		{Left: p.Say("sidebar.ribbons"), Right: total(int64(progress.Ribbons(p)))},
		{Left: p.Say("sidebar.partner"), Right: p.Say("sidebar.partner-name", name)},
	}, you.Guide(p)...))
}

// Handle gives a player's events to their session, if they have one.
func (l *Lobby) Handle(p *room.Player, event protocol.Event) bool {
	s := l.sessions[p]
	if s == nil {
		return false
	}
	consumed := s.Handle(event)
	if event.Kind == protocol.KindChat && !consumed {
		p.ChatBuffer.Release() // Someone who speaks wants to hear the reply.
	}
	return consumed
}

// Tick moves the sessions on. After a reload it sends players who are free to a lobby with the new content.
func (l *Lobby) Tick(now time.Time) {
	l.updateLeaderboard(now)
	outdated := l.content != l.room.Env.Content()
	for _, p := range l.room.Players() {
		if s := l.sessions[p]; s != nil {
			l.room.Guard(p, func() { l.tickSession(p, s, now) })
		} else if outdated && !p.Moving() && l.loading[p] == nil {
			p.MoveToLobby()
		}
	}
	for _, p := range l.room.Players() {
		if s := l.sessions[p]; s != nil && s.arena != nil {
			l.room.Guard(p, func() { l.tickArena(p, s, now) })
		} else if s != nil && s.watching != nil {
			l.room.Guard(p, func() { l.follow(p, s) })
		}
	}
}

// Spawn is at or beside the build's own.
func (l *Lobby) Spawn(p *room.Player) world.Spot { return l.room.FreeSpot(p, l.content.Lobby.Spawn) }

// HearsChat is true for everyone. A player in a session gets the lines when it ends.
func (l *Lobby) HearsChat(*room.Player) bool { return true }

// Depart ends the player's session, keeping what it has earned.
func (l *Lobby) Depart(p *room.Player) { l.endSession(p) }

// Fail ends the player's session without a result.
func (l *Lobby) Fail(p *room.Player) {
	if p == nil {
		return
	}
	if s := l.sessions[p]; s != nil {
		s.onEnd = nil
		l.endSession(p)
	}
	p.Tell("error.game")
}

// Finished is always true, so an empty lobby closes.
func (l *Lobby) Finished() bool { return true }
