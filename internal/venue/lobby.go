package venue

import (
	"context"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

const (
	leaderboardEvery = 20 * time.Second
	leaderboardLines = 8
)

// lobby is one copy of the place where players arrive, meet and play by themselves.
type lobby struct {
	*chamber
	programme *content.Snapshot
	opened    time.Time
	sessions  map[*guest]*session
	// awaited is each guest's latest request for a game that is still being loaded.
	awaited map[*guest]*order

	leaderboard *entity.Prop
	leaders     []store.Total
	leadersAt   time.Time
}

func newLobby(v *Venue, p *content.Snapshot) *chamber {
	l := &lobby{chamber: newChamber(v, p.Lobby.Terrain, lobbySize), programme: p, sessions: map[*guest]*session{}, awaited: map[*guest]*order{}}
	l.area, l.opened = l, l.beat.Last()
	l.post(l.furnish)
	return l.chamber
}

func says(key string, args ...lang.Arg) entity.Words {
	return func(language *lang.Language) text.Text { return language.Say(key, args...) }
}

// click turns a click on a prop into a command by whoever clicked.
func (l *lobby) click(line string) func(*player.Player) {
	return func(clicker *player.Player) {
		for _, g := range l.guests {
			if g.Player == clicker && l.sessions[g] == nil {
				g.caller().run(line)
			}
		}
	}
}

func (l *lobby) furnish() {
	plaza := l.programme.Lobby
	character := func(kind string, at world.Spot, sign, line string) {
		l.props.Add(entity.Creature(kind, at)).Click = l.click(line)
		l.props.Add(entity.Sign(at.Moved(0, 0, 2.2), 1.2, says(sign)))
	}
	character("villager", plaza.Host, "lobby.host", "contest")
	character("wandering_trader", plaza.GamesHost, "lobby.games-host", "play")
	character("villager", plaza.Keeper, "lobby.keeper", "partner")
	if l.programme.Config.Server.Hub != "" {
		character("villager", plaza.Exit, "lobby.exit", "hub")
	}
	for i, game := range l.programme.Games[:min(len(l.programme.Games), len(plaza.Booths))] {
		if free := l.programme.Config.Games; free.Enabled && free.ByID[game.ID].Enabled {
			at := plaza.Booths[i]
			l.props.Add(entity.Item(game.Icon, at.Moved(0, 0, 0.6), 0.9))
			l.props.Add(entity.Sign(at.Moved(0, 0, 1.25), 0.9, says("lobby.booth", show.Game(game))))
			l.props.Add(entity.ClickBox(at.Moved(0, 0, -1), 1.3, 2.8, l.click("play "+game.ID)))
		}
	}
	l.leaderboard = l.props.Add(entity.Poster(plaza.Leaderboard.Moved(0, 0, 2), 6, 4, l.writeLeaders))
}

func (l *lobby) writeLeaders(language *lang.Language) text.Text {
	lines := []text.Text{language.Say("lobby.leaders")}
	for _, leader := range l.leaders {
		lines = append(lines, language.Say("lobby.leader", lang.Int("place", leader.Place), show.Player(leader.Name), lang.Int("wins", leader.Value)))
	}
	if len(l.leaders) == 0 {
		lines = append(lines, language.Say("lobby.no-leaders"))
	}
	return text.Lines(lines...)
}

// readLeaders leaves the old names up if the database cannot answer.
func (l *lobby) readLeaders() {
	_ = queue.Read(l.venue.keeper, func(ctx context.Context, s *store.Store) ([]store.Total, error) {
		return s.TopWinners(ctx, store.Page{Limit: leaderboardLines})
	}, func(leaders []store.Total, err error) {
		l.post(func() {
			if err == nil && !slices.Equal(leaders, l.leaders) {
				l.leaders = leaders
				l.props.Rewrite(l.leaderboard)
			}
		})
	})
}

func (l *lobby) accept(g *guest, _ ticket) (world.Spot, bool) {
	if g.terrain == l.terrain {
		return g.Body.Spot(), true
	}
	return l.programme.Lobby.Spawn, true
}

func (l *lobby) arrive(g *guest, pass ticket) {
	tune := l.programme.Config.Lobby
	g.Ears.Backing.Loop(l.programme.Tracks[tune.Music], l.opened, float32(tune.Volume))
	l.dress(g)
	if pass.newcomer {
		g.Tell("lobby.welcome", show.Player(g.Name()))
		g.Announce(g.Say("lobby.title"), g.Say("lobby.subtitle"))
	}
	switch refused := pass.turnedAway; {
	case refused == nil:
	case refused.purpose == competing:
		g.book(refused.wish, true)
	case refused.purpose == watching:
		g.Tell("spectate.refused")
	}
}

// tool is a hotbar item that runs a command.
func (g *guest) tool(slot int, item, key, line string) player.Choice {
	return player.Choice{Slot: slot, Item: protocol.Item{Name: item, Title: g.Say(key)}, Do: func() { g.caller().run(line) }}
}

func (g *guest) musicTool() player.Choice {
	if g.Ears.Muted {
		return g.tool(7, "music_disc_11", "item.music-on", "music")
	}
	return g.tool(7, "music_disc_cat", "item.music-off", "music")
}

// dress gives a guest who is not at a board their items and sidebar.
func (l *lobby) dress(g *guest) {
	tools := []player.Choice{
		g.tool(0, "nether_star", "item.contest", "contest"), g.tool(2, "bone", "item.partner", "partner"),
		g.tool(4, "book", "item.stats", "stats"), g.tool(5, "clock", "item.calibrate", "calibrate"), g.musicTool(),
	}
	if l.programme.Config.Games.Enabled {
		tools = append(tools, g.tool(1, "slime_ball", "item.play", "play"))
	}
	if l.programme.Config.Server.Hub != "" {
		tools = append(tools, g.tool(8, "compass", "item.hub", "hub"))
	}
	g.Hotbar.Refresh(tools)
	value := func(n int64) text.Text { return g.Say("sidebar.total", lang.Int("total", n)) }
	g.Sidebar.Show(g.Say("sidebar.lobby"), []player.Line{
		{Left: g.Say("sidebar.points", g.venue.currency()), Right: value(g.profile.Balance)},
		{Left: g.Say("sidebar.ribbons"), Right: value(int64(ribbonCount(&g.profile)))},
		{Left: g.Say("sidebar.partner"), Right: g.Say("sidebar.partner-name", show.Partner(g.partner(l.programme.Config.Roster).ID))},
	})
}

func (l *lobby) handle(g *guest, event protocol.Event) bool {
	s := l.sessions[g]
	if s == nil {
		return false
	}
	s.station.Handle(event)
	if event.Kind != protocol.KindChat {
		return false
	}
	if !s.station.TakesChat() {
		g.Talk.Release() // Someone who speaks wants to hear the answer.
	}
	return s.station.TakesChat()
}

func (l *lobby) home(*guest) world.Spot { return l.programme.Lobby.Spawn }

func (l *lobby) hears(*guest) bool { return true }

func (l *lobby) tick(now time.Time) {
	if now.Sub(l.leadersAt) >= leaderboardEvery {
		l.leadersAt = now
		l.readLeaders()
	}
	outdated := l.programme != l.venue.programme.Load()
	for _, g := range l.guests {
		if s := l.sessions[g]; s != nil {
			l.do(g, func() { l.attend(g, s, now) })
		} else if outdated && g.next == nil && l.awaited[g] == nil {
			g.goToLobby()
		}
	}
}

func (l *lobby) depart(g *guest) { l.endSession(g) }

func (l *lobby) fail(g *guest) {
	if g == nil {
		return
	}
	if s := l.sessions[g]; s != nil {
		s.ended = nil
		l.endSession(g)
	}
	g.Tell("error.game")
}

func (l *lobby) finished() bool { return true }
