package matchmaking

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// SendCommand is /contest send, which is /contest join on another player's behalf. The same ranks and permissions
// apply to them.
func SendCommand() command.Action {
	request := command.Arg[joinRequest]{Usage: "[HALL] [CATEGORY] [RANK]", Greedy: true}
	request.Parse = func(c *command.Caller, words []string) (joinRequest, []string, bool) {
		if hall, _ := takeHall(c, words); hall == nil {
			c.TellUnknown("hall", words[0], contestNames(c))
			return joinRequest{}, nil, false
		}
		return parseJoin(c, words)
	}
	request.Suggest = func(c *command.Caller, before []string) []string {
		if len(before) <= 1 {
			return contestNames(c)
		}
		return suggestJoin(c, before[1:])
	}
	return command.Do2(command.Player("PLAYER"), request, func(c *command.Caller, who command.Target, to joinRequest) {
		if who.Online == nil || !who.Online.Post(func() { send(c, who, to) }) {
			c.Tell("send.offline", messages.Player(who.Name()))
		}
	})
}

// send runs on the goroutine of the player's room.
func send(c *command.Caller, who command.Target, request joinRequest) {
	p, name := who.Online, messages.Player(who.Name())
	if p.Room() == nil {
		c.Tell("send.offline", name)
		return
	}
	if p.Competing() {
		c.Tell("send.competing", name)
		return
	}
	theirs := *c
	theirs.Player = p
	choice, ok := choose(&theirs, request)
	if !ok {
		c.Tell("contest.all-closed")
		return
	}
	if refusal, ok := c.Directory.Admits(p, choice); !ok {
		c.Tell("send.refused", name, lang.Rich("reason", refusal))
		return
	}
	p.Tell("send.notice", lang.String("by", c.Name))
	if c.Directory.Enter(directory.Alone(p), choice); p.Competing() {
		c.Tell("send.done", name, lang.String("id", choice.Hall))
	} else {
		c.Tell("send.queued", name, lang.String("id", choice.Hall))
	}
}
