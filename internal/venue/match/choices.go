package match

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// confirm tells a player that the contest took their choice, or why it did not.
func (m *Match) confirm(p *room.Player, err error, key string, args ...lang.Arg) {
	if err != nil {
		p.Tell(show.RefusalKey(err))
		return
	}
	m.changed = true
	p.Menus.Close()
	m.Notify(p, key, args...)
}

func (m *Match) askToStart(p *room.Player) {
	rules, key := m.request.Hall.Rules, "contest.ready"
	missing := rules.MinContestants - len(m.contest.Contestants())
	if missing > 0 && (!rules.Bots.Enabled || !rules.Bots.FillEmptySlots) {
		key = "contest.ready-too-few"
	}
	m.confirm(p, m.contest.AskToStart(m.Now(), p.ID), key, lang.Int("count", missing))
}

func (m *Match) pickMove(p *room.Player, slot int) {
	var move contest.Move
	if options := m.contest.Preview(p.ID); slot >= 0 && slot < len(options) {
		move = options[slot].Move
	}
	m.confirm(p, m.contest.Pick(m.Now(), p.ID, slot), "contest.picked", messages.Move(move))
}

// pool is the games that the contestants may vote for.
func (m *Match) pool() minigames.List {
	var pool minigames.List
	for _, id := range m.contest.Pool() {
		pool = append(pool, m.request.Content.Games.Find(id))
	}
	return pool
}

func (m *Match) voteForGame(p *room.Player, game string) {
	m.confirm(p, m.contest.VoteGame(m.Now(), p.ID, game), "game-vote.cast", messages.GameID(game))
}

func (m *Match) voteForContestant(p *room.Player, id string) {
	candidate, _ := m.contest.Contestant(id)
	m.confirm(p, m.contest.Vote(m.Now(), p.ID, id), "judging.cast", messages.Entrant(p.Language, candidate.Entrant))
}
