package match

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// decide shows the final standings, and gives them to whoever requested the match.
func (m *Match) decide(standings []contest.Standing) {
	m.decided = true
	m.stage.Podium(standings)
	m.audience.Cheer(1)
	result := directory.MatchResult{Contest: m.contest, RunIDs: m.runIDs}
	for _, p := range m.room.Players() {
		if _, finished := m.standing(p); finished {
			p.Body.Teleport(m.Spawn(p))
			result.Finishers = append(result.Finishers, p)
		}
		m.showResults(p)
	}
	m.request.Decided(result)
}

// standing finds a player in the standings. It is false unless they are a contestant who has not left.
func (m *Match) standing(p *room.Player) (contest.Standing, bool) {
	for _, s := range m.contest.Standings() {
		if s.ID == p.ID {
			return s, !s.Left
		}
	}
	return contest.Standing{}, false
}

func (m *Match) showResults(p *room.Player) {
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
	for _, line := range show.Results(p.Language, standings, m.contest.State().Game != "") {
		p.Chat(line)
	}
}
