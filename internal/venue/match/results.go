package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/match/rivals"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// finale is the reveal of a decided contest's totals.
type finale struct {
	// The times of the steps, and ends, count from began. The first so many steps are shown.
	steps       []show.Reveal
	shown       int
	began, ends time.Duration
	revealed    bool
}

func (m *Match) revealed() bool { return m.finale != nil && m.finale.revealed }

// decide gives the standings to whoever requested the match, so that they are stored at once. What each player has
// earned is held back until the finale has shown them.
func (m *Match) decide(e contest.Decided) {
	if !m.request.GameOnly {
		m.finale = &finale{began: e.At}
		m.finale.steps, m.finale.ends = show.Finale(m.contest, m.request.Hall.Rules.Times.Results)
	}
	result := directory.MatchResult{Contest: m.contest, Turns: m.turns, RunIDs: m.runIDs, NetworkNames: m.networkNames}
	for _, p := range m.room.Players() {
		if _, finished := m.standing(p); finished {
			result.Finishers = append(result.Finishers, p)
		}
		if m.request.GameOnly {
			p.Chat(show.GameResult(p.Language, m.contest, m.request.Content.Games.Find(m.contest.State().Game)))
			continue
		}
		if p.Tell("results.heading"); m.IsContestant(p) {
			p.HoldEarnings()
		}
	}
	if m.concluded = true; m.request.Decided != nil {
		m.request.Decided(result)
	}
}

// revealUntil shows the finale's steps that are due by a time of the contest's.
func (m *Match) revealUntil(now time.Duration) {
	f := m.finale
	if f == nil || f.revealed {
		return
	}
	for ; f.shown < len(f.steps) && f.began+f.steps[f.shown].At <= now; f.shown++ {
		step := f.steps[f.shown]
		m.stage.Spotlight(step.Standing.ID, "", step.Caption)
		for _, p := range m.room.Players() {
			if p.Sounds.Play("block.note_block.snare", 1); step.Last {
				p.Sounds.Play("block.note_block.pling", 2-min(0.25*float32(step.Standing.Place), 1.5))
				p.Chat(show.Result(p.Language, m.contest, step.Standing))
			}
		}
	}
	if now < f.began+f.ends {
		return
	}
	f.revealed, m.changed, m.barSecond = true, true, -1
	m.stage.Podium(show.Placed(m.contest))
	m.audience.Cheer(1)
	for _, p := range m.room.Players() {
		m.showWinner(p)
		if own, finished := m.standing(p); finished {
			p.Body.Teleport(m.Spawn(p))
			rivals.Farewell(p, own, m.contest.Standings())
			p.Chat(show.Advice(p.Language, m.contest, p.ID))
		}
		p.ReleaseEarnings()
		p.Hotbar.Set(m.hotbar(p))
	}
}

// standing finds a player in the standings. It is false unless they are a contestant who has not left.
func (m *Match) standing(p *room.Player) (contest.Standing, bool) {
	for _, s := range m.contest.Standings() {
		if s.ID == p.ID {
			return s, m.IsContestant(p)
		}
	}
	return contest.Standing{}, false
}

// showResults gives a player who has just arrived as much of the finale as the others have seen.
func (m *Match) showResults(p *room.Player) {
	p.Tell("results.heading")
	if m.tellTotals(p, m.finale.steps[:m.finale.shown]); m.revealed() {
		m.showWinner(p)
	}
}

// finishResults tells a finisher who leaves during the finale the rest of it.
func (m *Match) finishResults(p *room.Player) {
	if _, finished := m.standing(p); finished && m.finale != nil && !m.revealed() {
		m.tellTotals(p, m.finale.steps[m.finale.shown:])
		p.Chat(show.Advice(p.Language, m.contest, p.ID))
	}
}

func (m *Match) tellTotals(p *room.Player, steps []show.Reveal) {
	for _, step := range steps {
		if step.Last {
			p.Chat(show.Result(p.Language, m.contest, step.Standing))
		}
	}
}

func (m *Match) showWinner(p *room.Player) {
	standings := m.contest.Standings()
	title := p.Say("results.winner", messages.Entrant(p.Language, standings[0].Entrant))
	if len(standings) > 1 && standings[1].Place == 1 {
		title = p.Say("results.tie")
	}
	if own, finished := m.standing(p); finished && own.Place > 1 {
		title = p.Say("results.own", lang.Int("place", own.Place))
	} else if finished {
		title = p.Say("results.won")
	}
	p.Title(title, nil) // The standings in chat would cover a subtitle.
	p.Sounds.Play("entity.firework_rocket.large_blast", 1)
}

// againCommand enters such a contest again, without its slash. People who played together stay at this rank, which is
// open to them all; someone alone goes on to their highest. If it is no longer on offer, it opens the menu.
func (m *Match) againCommand(p *room.Player) string {
	if m.request.Series != nil {
		return cmp.Or(m.table.Again, m.request.Series.Kind)
	}
	choice := m.request.Choice()
	if !m.directory.Offers(choice) {
		return "contest"
	}
	line := "contest join " + choice.Hall + " " + choice.Category
	people := slices.DeleteFunc(m.contest.Contestants(), func(c contest.Contestant) bool { return c.IsBot() })
	if _, entered := m.contest.Contestant(p.ID); entered && len(people) > 1 {
		line += " " + choice.Rank.String()
	}
	return line
}
