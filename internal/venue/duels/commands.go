package duels

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/invite"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// botWord stands for a bot in place of a player's name.
const botWord = "bot"

// DuelCommand is /duel. Menus ask for what is left out.
func (m *Manager) DuelCommand() command.Action {
	opponent := command.Word("[PLAYER|bot]").Suggesting(command.Fixed(botWord), command.PlayerNames)
	rest := command.Arg[terms]{
		Usage: "[1|3|5] [DIFFICULTY]", Parse: parseTerms, Greedy: true, Default: usualTerms(),
	}.Suggesting(command.Fixed("1", "3", "5"), command.Difficulties)
	return command.Do3(opponent, command.Game("[GAME]"), rest, m.duel).If(isFree)
}

func usualTerms() terms { return terms{bestOf: 1, difficulty: contest.Difficulties()[1]} }

// parseTerms takes its words in any order.
func parseTerms(c *command.Caller, words []string) (t terms, rest []string, ok bool) {
	t = usualTerms()
	for _, word := range words {
		name, ok := c.Choose("choice", word, append([]string{"1", "3", "5"}, command.Difficulties(c)...))
		if !ok {
			return t, nil, false
		}
		if n, err := strconv.Atoi(name); err == nil {
			t.bestOf = n
		} else {
			t.difficulty = contest.Difficulty(name)
		}
	}
	return t, nil, true
}

func isFree(c *command.Caller) bool {
	if c.Player.Competing() {
		c.Player.TellInContest()
	}
	return !c.Player.Competing()
}

func (m *Manager) duel(c *command.Caller, name string, game *minigames.Definition, t terms) {
	if name == "" {
		m.chooseOpponent(c)
		return
	}
	if !strings.EqualFold(name, botWord) {
		opponent := c.Directory.Find(name)
		if opponent == nil {
			c.TellUnknown("opponent", name, append([]string{botWord}, command.PlayerNames(c)...))
			return
		}
		t.opponent = opponent.ID
	}
	if game == nil {
		m.chooseGame(c, t)
		return
	}
	t.game = game.ID
	m.challenge(c, t)
}

// bothSee is false for a game with no arena, if one of the players is on Bedrock. The opponent may be nil.
func bothSee(game *minigames.Definition, p, opponent *room.Player) bool {
	return p.CanSee(game) && (opponent == nil || opponent.CanSee(game))
}

func (m *Manager) challenge(c *command.Caller, t terms) {
	p, opponent, game := c.Player, c.Directory.Find(t.opponent), c.Content.Games.Find(t.game)
	switch {
	case !isFree(c):
	case opponent == nil && t.opponent != "":
		c.Tell("duel.gone")
	case !p.MayChoose(game): // Whom they challenge plays it as their guest.
		c.Tell("duel.locked", messages.Game(game))
	case !bothSee(game, p, opponent):
		c.Tell("bedrock.no-board", messages.Game(game))
	case opponent == nil:
		if refusal := m.start(p, nil, t); refusal != "" {
			c.Tell(refusal)
		}
	default:
		m.invitations.Send(invite.Invitation{
			Kind: "duel", From: p, To: opponent, Key: "duel.challenged",
			Args:     []lang.Arg{messages.Game(game), lang.Int("count", t.bestOf)},
			Accepted: func() { m.accepted(p, opponent, t) },
		})
	}
}

// accepted runs in the opponent's room, and then asks the challenger's whether they are still free.
func (m *Manager) accepted(challenger, opponent *room.Player, t terms) {
	if opponent.Competing() {
		opponent.TellInContest()
		return
	}
	challenger.PostInRoom(func() {
		refusal := "duel.busy"
		if !challenger.Competing() {
			refusal = m.start(challenger, opponent, t)
		}
		if refusal != "" {
			opponent.PostInRoom(func() { opponent.Tell(refusal) })
		}
	})
}

// RematchCommand is /duel rematch. It accepts the opponent's challenge if they have asked first.
func (m *Manager) RematchCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		m.mu.Lock()
		last := m.latest[c.Player.ID]
		m.mu.Unlock()
		if last == nil {
			c.Reply(text.Join(c.Say("duel.no-rematch"), c.Button("/duel", "button.duel")))
			return
		}
		t, other := last.terms, last.entrants[1]
		if other.ID == c.Player.ID {
			other = last.entrants[0]
			t.opponent = other.ID
		}
		if slices.Contains(m.invitations.From(c.Player, "duel"), other.Name) {
			c.Player.RunCommand("duel accept " + other.Name)
		} else {
			m.challenge(c, t)
		}
	}).If(isFree)
}
