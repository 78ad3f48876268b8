package venue

import (
	"slices"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

type commands = command.Set[*caller]

// allCommands declares every command. The help for each is the message help.WORD.WORD.
func allCommands() commands {
	const (
		players  = command.Players
		anyone   = command.Players | command.Console
		inWorld  = command.Admins
		operator = command.Admins | command.Console
	)
	return commands{
		{Name: "contest", Access: players, Run: (*caller).contestMenu, Sub: commands{
			{Name: "join", Access: players, Usage: "[HALL] [CATEGORY] [RANK]", Run: (*caller).join, Complete: (*caller).joinWords},
			{Name: "start", Access: players, Run: (*caller).start},
			{Name: "move", Access: players, Usage: "[N]", Run: (*caller).move, Complete: first(words("1", "2", "3", "4"))},
			{Name: "spectate", Access: players, Usage: "[HALL|PLAYER]", Run: (*caller).spectate, Complete: first((*caller).hallNames, (*caller).playerNames)},
			{Name: "list", Access: anyone, Run: (*caller).listContests},
			{Name: "addbots", Access: inWorld, Usage: "[COUNT] [DIFFICULTY]", Run: (*caller).addBots, Complete: each(difficultyNames)},
			{Name: "cancel", Access: operator, Usage: "[HALL|PLAYER]", Run: (*caller).cancelContests, Complete: first((*caller).hallNames, (*caller).playerNames)},
		}},
		{Name: "play", Access: players, Usage: "[GAME] [practice]", Run: (*caller).play, Complete: inTurn((*caller).playNames, words("practice"))},
		{Name: "leave", Access: players, Run: func(c *caller, _ []string) { c.guest.leave() }, Sub: commands{
			{Name: "queue", Access: players, Run: func(c *caller, _ []string) { c.guest.leaveQueue() }},
		}},
		{Name: "skip", Access: players, Run: (*caller).skip},
		{Name: "vote", Access: players, Usage: "[GAME|PLAYER]", Run: (*caller).vote, Complete: first((*caller).ballot)},
		{Name: "partner", Access: players, Usage: "[ANIMAL]", Run: (*caller).partner, Complete: first((*caller).partnerNames)},
		{Name: "calibrate", Access: players, Usage: "[reset]", Run: (*caller).calibrate, Complete: first(words("reset"))},
		{Name: "music", Access: players, Run: (*caller).toggleMusic},
		{Name: "points", Access: players, Run: (*caller).points, Sub: commands{
			{Name: "give", Access: operator, Usage: "PLAYER AMOUNT [NOTE]", Run: (*caller).give, Complete: first((*caller).playerNames)},
			{Name: "booster", Access: operator, Usage: "FACTOR DURATION [PLAYER]", Run: (*caller).boost, Complete: inTurn(words("2"), words("30m", "1h", "24h"), (*caller).playerNames)},
		}},
		{Name: "stats", Access: anyone, Usage: "[PLAYER]", Run: (*caller).stats, Complete: first((*caller).playerNames)},
		{Name: "top", Access: anyone, Usage: "[GAME|contests|points] [day|week|all]", Run: (*caller).top, Complete: inTurn((*caller).rankingNames, words(periodNames()...))},
		{Name: "replay", Access: players, Usage: "[GAME|RUN] [top]", Run: (*caller).replay, Complete: inTurn((*caller).gameNames, words("top"))},
		{Name: "hub", Access: players, Run: (*caller).hub},
		{Name: "help", Access: anyone, Usage: "[COMMAND]", Run: (*caller).help, Complete: first((*caller).commandNames)},

		{Name: "minigame", Access: inWorld, Usage: "GAME [OPTIONS]", Run: (*caller).test, Complete: (*caller).testWords},
		{Name: "beatmap", Sub: commands{
			{Name: "list", Access: operator, Run: (*caller).listCharts},
			{Name: "generate", Access: operator, Usage: "SONG [DIFFICULTY]", Run: (*caller).generateChart, Complete: inTurn((*caller).songNames, difficultyNames)},
			{Name: "test", Access: inWorld, Usage: "SONG [DIFFICULTY]", Run: (*caller).testChart, Complete: inTurn((*caller).songNames, difficultyNames)},
		}},
		{Name: "hall", Sub: commands{
			{Name: "list", Access: operator, Run: (*caller).listHalls},
			{Name: "info", Access: operator, Usage: "[HALL]", Run: (*caller).describeHall, Complete: first((*caller).hallNames)},
			{Name: "reload", Access: operator, Run: (*caller).reload},
			{Name: "where", Access: inWorld, Run: (*caller).where},
		}},
		{Name: "rewards", Access: operator, Run: (*caller).listRewards, Sub: commands{
			{Name: "resend", Access: operator, Usage: "ID|failed", Run: (*caller).resendReward, Complete: first(words("failed"))},
			{Name: "dismiss", Access: operator, Usage: "ID", Run: (*caller).dismissReward},
		}},
		{Name: "vip", Access: operator, Usage: "PLAYER [on|off]", Run: switching(store.VIP), Complete: inTurn((*caller).playerNames, words("on", "off"))},
		{Name: "allow", Access: operator, Usage: "PLAYER [on|off]", Run: switching(store.Allowed), Complete: inTurn((*caller).playerNames, words("on", "off"))},
		{Name: "op", Access: operator, Usage: "PLAYER", Run: marking(store.Op, true), Complete: first((*caller).playerNames)},
		{Name: "deop", Access: operator, Usage: "PLAYER", Run: marking(store.Op, false), Complete: first((*caller).playerNames)},
		{Name: "kick", Access: operator, Usage: "PLAYER [REASON]", Run: (*caller).kick, Complete: first((*caller).playerNames)},
		{Name: "ban", Access: operator, Usage: "PLAYER [REASON]", Run: marking(store.Banned, true), Complete: first((*caller).playerNames)},
		{Name: "pardon", Access: operator, Usage: "PLAYER", Run: marking(store.Banned, false)},
		{Name: "stop", Access: operator, Run: (*caller).stop},
	}
}

type (
	// names lists the values of one argument.
	names     = func(*caller) []string
	completer = func(*caller, []string) []string
)

func words(fixed ...string) names { return func(*caller) []string { return fixed } }

// inTurn completes each argument from its own list.
func inTurn(lists ...names) completer {
	return func(c *caller, args []string) []string {
		if len(args) >= len(lists) {
			return nil
		}
		return lists[len(args)](c)
	}
}

// first completes the first argument from several lists.
func first(lists ...names) completer {
	return inTurn(func(c *caller) (all []string) {
		for _, list := range lists {
			all = append(all, list(c)...)
		}
		return all
	})
}

// each completes every argument from one list.
func each(list names) completer { return func(c *caller, _ []string) []string { return list(c) } }

func (c *caller) commandNames() []string { return c.venue.commands[c.access].Names() }
func (c *caller) gameNames() []string    { return c.programme.Games.IDs() }
func (c *caller) playNames() []string    { return c.programme.PlayNames() }
func (c *caller) songNames() []string    { return c.venue.options.Library.Names() }

func (c *caller) playerNames() (names []string) {
	for _, g := range c.venue.desk.everyone() {
		names = append(names, g.Name())
	}
	slices.Sort(names)
	return names
}

func (c *caller) help(args []string) {
	all := c.venue.commands[c.access]
	if len(args) > 0 {
		if match := all.Find(args); match.Name != "" {
			c.explain(match)
		} else {
			c.unknown("command", args[0], all.Names())
		}
		return
	}
	c.tell("help.heading")
	for _, top := range all {
		if top.Run == nil {
			c.explain(all.Find([]string{top.Name}))
		} else {
			top.Sub = nil
			c.explain(command.Match[*caller]{Command: top, Path: []string{top.Name}})
		}
	}
}

func (c *caller) hub([]string) {
	server := c.programme.Config.Server.Hub
	if server == "" {
		c.tell("hub.none")
		return
	}
	c.tell("hub.going")
	c.guest.Send(protocol.Connect{Server: server})
}

func (c *caller) stop([]string) {
	c.tell("admin.stopping")
	c.venue.options.Stop()
}
