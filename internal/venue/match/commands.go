package match

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Of is the match that a player is in, or nil.
func Of(p *room.Player) *Match { return room.HandlerOf[*Match](p) }

// Leave takes a player from their match, or from the way to one, to a lobby.
func Leave(p *room.Player) {
	m, key := Of(p), "leave.contest"
	if m != nil && m.request.GameOnly {
		key = "series.left"
	}
	p.Tell(key)
	if p.MoveToLobby(); m != nil {
		m.giveUp(p)
	}
}

// Leave is for a player who asks their session to let them go.
func (m *Match) Leave(p *room.Player) { Leave(p) }

// Require reports whether the caller is in a match, and tells them if they are not.
func Require(c *command.Caller) bool {
	if Of(c.Player) == nil {
		c.Reply(text.Join(c.Say("error.no-contest"), c.Button("/contest", "button.contests")))
	}
	return Of(c.Player) != nil
}

// StartCommand is /contest start.
func StartCommand() command.Action {
	return command.Do(func(c *command.Caller) { Of(c.Player).askToStart(c.Player) }).If(Require)
}

// MoveCommand is /contest move.
func MoveCommand() command.Action {
	return command.Do1(command.Word("[N]").Suggesting(command.Fixed("1", "2", "3", "4")), move).If(Require)
}

func move(c *command.Caller, word string) {
	switch m := Of(c.Player); {
	case word != "":
		number, _ := strconv.Atoi(word) // What is not a number is no move either.
		m.pickMove(c.Player, number-1)
	case m.phase() != contest.MoveSelection || !m.OpenMenu(c.Player):
		c.Tell("refused.not-now")
	}
}

// SkipCommand is /skip.
func SkipCommand() command.Action { return command.Do(skip).If(Require) }

func skip(c *command.Caller) {
	switch m := Of(c.Player); {
	case !m.request.Hall.Rules.AllowSkip:
		c.Tell("refused.skip-off")
	case m.game == nil:
		c.Tell("refused.skip-early")
	default:
		m.game.Skip(c.Player)
	}
}

// VoteCommand is /vote.
func VoteCommand() command.Action {
	return command.Do1(command.Text("[GAME|PLAYER]").Suggesting(ballot), vote).If(Require)
}

// ballot lists what the caller may vote for now.
func ballot(c *command.Caller) (names []string) {
	m := Of(c.Player)
	if m == nil {
		return nil
	}
	if m.phase() == contest.GameVote {
		return m.pool().IDs()
	}
	for _, candidate := range show.Candidates(m.contest, c.Player.ID) {
		names = append(names, candidate.Name)
	}
	return names
}

func vote(c *command.Caller, choice string) {
	m := Of(c.Player)
	switch phase := m.phase(); {
	case phase != contest.GameVote && phase != contest.Judging:
		c.Tell("refused.not-now")
	case choice == "":
		if !m.OpenMenu(c.Player) {
			c.Tell("refused.not-competing")
		}
	case phase == contest.GameVote:
		if game := m.pool().Find(choice); game != nil {
			m.voteForGame(c.Player, game.ID)
		} else {
			c.TellUnknown("choice", choice, ballot(c))
		}
	default:
		if id, found := m.contestantNamed(choice); found {
			m.voteForContestant(c.Player, id)
		} else {
			c.TellUnknown("choice", choice, ballot(c))
		}
	}
}

// contestantNamed also finds a bot by its name without the prefix, unless a person has that name.
func (m *Match) contestantNamed(name string) (id string, found bool) {
	for _, contestant := range m.contest.Contestants() {
		if strings.EqualFold(contestant.Name, name) {
			return contestant.ID, true
		}
		if !found && strings.EqualFold(messages.ShortName(contestant.Entrant), name) {
			id, found = contestant.ID, true
		}
	}
	return id, found
}

// SwitchBoard shows a player who is watching the minigame the named contestant or, with no name, the next. It reports
// false if they are not watching one, or if there is no such contestant to watch.
func (m *Match) SwitchBoard(p *room.Player, name string) bool {
	return m.game != nil && !m.game.IsPlaying(p) && m.game.Watch(p, name)
}

// newBots is what /contest addbots asks for. A count of 0 fills the contest, and no difficulty means the hall's.
type newBots struct {
	count      int
	difficulty contest.Difficulty
}

// AddBotsCommand is /contest addbots.
func AddBotsCommand() command.Action {
	wanted := command.Arg[newBots]{Usage: "[COUNT] [DIFFICULTY]", Parse: parseNewBots, Greedy: true}
	return command.Do1(wanted.Suggesting(command.Difficulties), addBots).If(Require)
}

// parseNewBots takes its words in any order.
func parseNewBots(c *command.Caller, words []string) (wanted newBots, rest []string, ok bool) {
	for _, word := range words {
		if n, err := strconv.Atoi(word); err == nil && n > 0 {
			wanted.count = n
		} else if name, ok := c.Choose("difficulty", word, command.Difficulties(c)); ok {
			wanted.difficulty = contest.Difficulty(name)
		} else {
			return wanted, nil, false
		}
	}
	return wanted, nil, true
}

func addBots(c *command.Caller, wanted newBots) {
	m := Of(c.Player)
	if m.request.Series != nil {
		c.Tell("refused.not-now")
		return
	}
	for added := range cmp.Or(wanted.count, m.request.Hall.Rules.MaxContestants) {
		if err := m.driver.AddBot(m.Now(), wanted.difficulty); err != nil {
			if added == 0 {
				c.Tell(show.RefusalKey(err))
			}
			return
		}
	}
}
