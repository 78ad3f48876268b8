package match

import (
	"math"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// showPhase gives a player the session, the hotbar and the menu for the contest as it stands.
func (m *Match) showPhase(p *room.Player) {
	p.Menus.Close()
	if m.game != nil {
		m.game.add(p)
	}
	if !m.game.isPlaying(p) {
		p.Hotbar.Set(m.hotbar(p))
	}
	m.OpenMenu(p)
}

// hotbar is the items of the phase, for a player who is not in a session.
func (m *Match) hotbar(p *room.Player) []player.Choice {
	items := []player.Choice{p.MusicItem(), p.CommandItem(8, "barrier", "item.leave", "leave")}
	always := len(items)
	first := func(item, key, line string) { items = append(items, p.CommandItem(0, item, key, line)) }
	switch phase, contestant := m.phase(), m.IsContestant(p); {
	case phase == contest.Registration && contestant:
		first("emerald", "item.start", "contest start")
	case phase == contest.MoveSelection && contestant:
		first("nether_star", "item.move", "contest move")
	case phase == contest.GameVote && contestant, phase == contest.Judging:
		first("paper", "item.vote", "vote")
	case phase == contest.Minigame:
		return append(items, p.CommandItem(0, "prismarine_crystals", "item.next-board", "contest spectate"))
	case m.revealed():
		first("slime_ball", "item.again", m.againCommand(p))
	}
	return append(items, p.CommandItem(len(items)-always, "sunflower", "item.cheer", "contest cheer"))
}

// OpenMenu opens the choice that a player has to make now, and reports whether there is one.
func (m *Match) OpenMenu(p *room.Player) bool {
	switch phase, contestant := m.phase(), m.IsContestant(p); {
	case phase == contest.MoveSelection && contestant:
		p.Menus.Open(show.MoveMenu(p.Language, m.contest, p.ID, m.colourOf, func(slot int) { m.pickMove(p, slot) }))
	case phase == contest.GameVote && contestant:
		p.Menus.Open(show.GameVoteMenu(p.Language, m.pool(), func(game string) { m.voteForGame(p, game) }))
	case phase == contest.Judging && len(show.Candidates(m.contest, p.ID)) > 0:
		p.Menus.Open(show.JudgeMenu(p.Language, m.contest, p.ID, func(id string) { m.voteForContestant(p, id) }))
	default:
		return false
	}
	return true
}

// colourOf is the dye of a category, as this hall or else any other has it.
func (m *Match) colourOf(id string) string {
	for _, hall := range append([]config.Hall{*m.request.Hall}, m.request.Content.Config.Halls...) {
		for _, category := range hall.Categories {
			if category.ID == id {
				return category.Colour
			}
		}
	}
	return "white"
}

// showBossBar counts the phase down, once a second.
func (m *Match) showBossBar() {
	state := m.contest.State()
	left := state.Deadline - m.now()
	second := int(math.Ceil(left.Seconds()))
	if second == m.barSecond || state.Phase == contest.Over {
		return
	}
	m.barSecond = second
	filled := float32(min(max(left.Seconds()/max((state.Deadline-state.Began).Seconds(), 1), 0), 1))
	if state.Phase == contest.Minigame {
		filled = 1 // This phase's deadline is only a safeguard, and the board shows the game's own clock.
	}
	for _, p := range m.room.Players() {
		if !m.game.ownsHUD(p) {
			title := p.Say("phase."+state.Phase.String(), lang.Int("seconds", second), messages.GameID(state.Game),
				lang.Int("round", state.Round), lang.Int("rounds", m.request.Hall.Rules.Rounds))
			p.BossBar.Show(title, filled)
			m.showHint(p)
		}
	}
}

func (m *Match) showHint(p *room.Player) {
	if key := show.Hint(m.contest, p.ID, m.revealed()); key != "" {
		p.ActionBar(key, lang.Rich("meter", show.Meter(p.Language, m.contest.State().Excitement)))
	}
}

func (m *Match) showSidebar(p *room.Player) {
	if !m.game.ownsHUD(p) {
		p.Sidebar.Show(p.Say("sidebar.contest", m.request.Names()...),
			show.Sidebar(p.Language, m.contest, p.ID, m.revealed()))
	}
}
