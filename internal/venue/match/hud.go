package match

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const noticeTime = 2 * time.Second

// ShowPhase gives a player the session, the hotbar and the menu for the contest as it stands.
func (m *Match) ShowPhase(p *room.Player) {
	p.Menus.Close()
	if m.game != nil {
		m.game.Add(p)
	}
	if !m.game.IsPlaying(p) {
		p.Hotbar.Set(m.hotbar(p))
	}
	m.OpenMenu(p)
}

// hotbar is the items of the phase, for a player who is not in a session.
func (m *Match) hotbar(p *room.Player) []player.Choice {
	items := []player.Choice{p.MusicItem(), p.CommandItem(8, "barrier", "item.leave", "leave")}
	if m.IsContestant(p) {
		items = append(items, m.songs.Items(p)...)
	}
	always := len(items)
	first := func(item, key, line string) { items = append(items, p.CommandItem(0, item, key, line)) }
	switch phase, contestant := m.phase(), m.IsContestant(p); {
	case phase == contest.Registration && contestant && m.request.Series == nil:
		first("emerald", "item.start", "contest start")
	case phase == contest.MoveSelection && contestant:
		first("nether_star", "item.move", "contest move")
	case phase == contest.GameVote && contestant, phase == contest.Judging:
		first("paper", "item.vote", "vote")
	case phase == contest.Minigame && (!p.IsBedrock() || m.game.InArena()):
		return append(items, p.CommandItem(0, "prismarine_crystals", "item.next-board", "contest spectate"))
	case m.offersAgain(p):
		first("slime_ball", "item.again", m.againCommand(p))
	}
	return append(items, p.CommandItem(len(items)-always, "sunflower", "item.cheer", "contest cheer"))
}

// OpenSongVote opens a contestant's vote for the song, and reports whether there is one.
func (m *Match) OpenSongVote(p *room.Player) bool { return m.IsContestant(p) && m.songs.Open(p) }

// OpenMenu opens the choice that a player has to make now, and reports whether there is one.
func (m *Match) OpenMenu(p *room.Player) bool {
	switch phase, contestant := m.phase(), m.IsContestant(p); {
	case phase == contest.MoveSelection && contestant:
		pick := func(slot int) { m.pickMove(p, slot) }
		p.Menus.Open(show.MoveMenu(p.Language, m.contest, p.ID, m.request.ColourOf, pick))
	case phase == contest.GameVote && contestant:
		p.Menus.Open(show.GameVoteMenu(p.Language, m.pool(), func(game string) { m.voteForGame(p, game) }))
	case phase == contest.Judging && len(show.Candidates(m.contest, p.ID)) > 0:
		p.Menus.Open(show.JudgeMenu(p.Language, m.contest, p.ID, func(id string) { m.voteForContestant(p, id) }))
	default:
		return false
	}
	return true
}

// showPrompts renews the boss bar and the hint once a second, or at once if barSecond has been reset.
func (m *Match) showPrompts() {
	state := m.contest.State()
	left := state.Deadline - m.Now()
	second := int(math.Ceil(left.Seconds()))
	if second == m.barSecond || state.Phase == contest.Over {
		return
	}
	m.barSecond = second
	for _, p := range m.room.Players() {
		if m.game.OwnsHUD(p) {
			continue
		}
		hint := show.HintFor(m.contest, p.ID, m.offersAgain(p))
		if m.request.Series != nil && state.Phase == contest.Registration {
			hint = show.Hint{}
		}
		title, filled := show.BossBar(p.Language, m.contest, hint, left)
		if m.request.GameOnly && state.Phase == contest.Results && !m.table.Final {
			title, filled = m.table.Title(p.Language), 1
		}
		p.BossBar.Show(title, filled)
		if hint.ActionBar != "" && (!hint.Waiting || time.Since(m.notified[p]) >= noticeTime) {
			p.ActionBar(hint.ActionBar)
		}
	}
}

// Notify puts words above the hotbar, which the hint for waiting leaves there long enough to read.
func (m *Match) Notify(p *room.Player, key string, args ...lang.Arg) {
	m.notified[p] = time.Now()
	p.ActionBar(key, args...)
}

func (m *Match) showSidebar(p *room.Player) {
	switch {
	case m.game.OwnsSidebar(p):
	case m.request.GameOnly:
		p.Sidebar.Show(m.table.Title(p.Language), show.TableLines(p.Language, m.table.Rows, p.ID, "sidebar.total"))
	default:
		p.Sidebar.Show(p.Say("sidebar.contest", m.request.Names()...),
			show.Sidebar(p.Language, m.contest, p.ID, m.revealed()))
	}
}
